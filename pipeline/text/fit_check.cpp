#include "pipeline/text/fit_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "kiln/grammar.h"
#include "kiln/text_layout.h"
#include "pipeline/core/trial.h"
#include "pipeline/core/unicode.h"
#include "pipeline/text/worst_names.h"

namespace kiln::pipeline {
namespace {

constexpr float kEndless = 1e9F;
constexpr std::size_t kLongestQuote = 60;

/// How one set of values came out.
struct Attempt {
    std::size_t form = 0;
    double excess = 0;  ///< 0 if it fits. Larger is worse.
};

/// One of the things that a string must fit: its box, or a limit on its length.
class Gauge {
public:
    virtual ~Gauge() = default;
    virtual Attempt attempt(Arguments arguments) = 0;
    virtual void add_profile(Arguments arguments, std::vector<float>& lengths) = 0;

    /// By how much these values make it too long.
    virtual std::string describe(Arguments arguments) = 0;
    virtual void add_evidence(Arguments arguments, Evidence& evidence) = 0;
};

/// What the gauges of one table share.
struct Bench {
    const StringTable& table;
    std::vector<PlacedGlyph> glyphs = std::vector<PlacedGlyph>(table.glyph_buffer_size());
    std::string text = std::string(table.format_buffer_size(), '\0');
};

int whole_pixels(float length) { return static_cast<int>(std::ceil(length)); }

std::string_view after_characters(std::string_view text, std::size_t count) {
    for (; count > 0 && !text.empty(); --count) {
        take_character(text);
    }
    return text;
}

std::string shortened(std::string_view text) {
    const std::string_view rest = after_characters(text, kLongestQuote);
    return std::string(text.substr(0, text.size() - rest.size())) + (rest.empty() ? "" : "…");
}

class BoxGauge final : public Gauge {
public:
    BoxGauge(Bench& bench, LabelId label, const BoxRule& box)
        : bench_(bench), label_(label), box_(box) {}

    Attempt attempt(Arguments arguments) override {
        const TextLayout laid = lay_out(arguments, {});
        if (laid.fits()) {
            return {laid.form, 0};
        }
        const std::size_t lines = box_.lines > 1 ? laid.line_count : 1;
        return {laid.form, static_cast<double>(lines) * kEndless +
                               lay_out(arguments, {.width = kEndless}).widest_line};
    }

    void add_profile(Arguments arguments, std::vector<float>& lengths) override {
        const TextLayout laid = lay_out(arguments, {.width = kEndless});
        const std::span<PlacedGlyph> glyphs = std::span(bench_.glyphs).first(laid.glyphs.size());
        std::ranges::stable_sort(glyphs, {}, &PlacedGlyph::offset);
        lengths.push_back(0);
        for (const PlacedGlyph& glyph : glyphs) {
            if (glyph.may_start_line) {
                lengths.push_back(0);
            }
            lengths.back() += glyph.advance;
        }
        lengths.push_back(static_cast<float>(laid.line_count));
    }

    std::string describe(Arguments arguments) override {
        const TextLayout unwrapped = lay_out(arguments, {.width = kEndless});
        if (box_.lines == 1 && unwrapped.line_count == 1) {
            return too_wide("the text", unwrapped.widest_line);
        }
        std::vector<TextLine> lines(box_.lines + 1);
        const TextLayout laid = lay_out(arguments, {.lines = lines});
        if (laid.line_count <= laid.box_lines) {
            return too_wide("a word", laid.widest_split_word);
        }
        const std::string_view text = format(bench_.table, label_, bench_.text, arguments).text;
        const std::string_view rest =
            text.substr(std::min<std::size_t>(lines.back().begin, text.size()));
        return fmt::format(
            R"(the text takes {} lines, and the box "{}" has {}, so {} characters are left over ("{}"))",
            laid.line_count, box_.name, box_.lines, count_characters(rest), shortened(rest));
    }

    void add_evidence(Arguments arguments, Evidence& evidence) override {
        evidence.trial = to_text(Trial{label_, {arguments.begin(), arguments.end()}});
    }

private:
    TextLayout lay_out(Arguments arguments, const LayoutOptions& options) {
        const TextLayout laid =
            kiln::lay_out(bench_.table, label_, bench_.glyphs, arguments, options);
        if (laid.error != Error::kBufferTooSmall) {
            return laid;
        }
        // Only a tag that stands unfilled, for want of any name, can be longer than foreseen.
        bench_.glyphs.resize(laid.needed);
        return lay_out(arguments, options);
    }

    std::string too_wide(std::string_view what, float width) const {
        return fmt::format("{} is {} px too wide for the box \"{}\" ({} of {} px)", what,
                           whole_pixels(width) - box_.width, box_.name, whole_pixels(width),
                           box_.width);
    }

    Bench& bench_;
    LabelId label_;
    const BoxRule& box_;
};

enum class Unit { kCharacters, kBytes };

float length_in(Unit unit, std::string_view text) {
    return static_cast<float>(unit == Unit::kBytes ? text.size() : count_characters(text));
}

class LengthGauge final : public Gauge {
public:
    LengthGauge(Bench& bench, LabelId label, Unit unit, std::size_t limit)
        : bench_(bench), label_(label), unit_(unit), limit_(static_cast<float>(limit)) {}

    Attempt attempt(Arguments arguments) override {
        const Formatted filled = format(bench_.table, label_, bench_.text, arguments);
        return {filled.form, std::max(0.0F, length_in(unit_, filled.text) - limit_)};
    }

    void add_profile(Arguments arguments, std::vector<float>& lengths) override {
        lengths.push_back(
            length_in(unit_, format(bench_.table, label_, bench_.text, arguments).text));
    }

    std::string describe(Arguments arguments) override {
        const double excess = attempt(arguments).excess;
        return fmt::format("the text has {:.0f} {}, {:.0f} more than its limit of {:.0f}",
                           excess + limit_, unit_ == Unit::kBytes ? "bytes" : "characters", excess,
                           limit_);
    }

    void add_evidence(Arguments arguments, Evidence& evidence) override {
        const std::string_view text = format(bench_.table, label_, bench_.text, arguments).text;
        float length = 0;
        for (std::string_view rest = text; length <= limit_ && !rest.empty();) {
            evidence.excess = rest;
            const std::string_view next = after_characters(rest, 1);
            length += length_in(unit_, rest.substr(0, rest.size() - next.size()));
            rest = next;
        }
        evidence.text = text;
    }

private:
    Bench& bench_;
    LabelId label_;
    Unit unit_;
    float limit_;
};

float width_in(const Font& font, std::string_view text) {
    float width = 0;
    std::optional<std::uint32_t> last_image;
    while (!text.empty()) {
        if (const layout::Letter* letter = font.find_letter(take_character(text))) {
            const layout::Shape shape = font.shape(letter->shape);
            width += shape.advance + (last_image ? font.kerning(*last_image, shape.image) : 0);
            last_image = shape.image;
        }
    }
    return width;
}

class FitCheck {
public:
    FitCheck(const FitJob& job, const StringTable& table, std::vector<Diagnostic>& faults)
        : job_(job), bench_{table}, faults_(faults) {}

    void check_string(std::size_t index) {
        const CheckedString& string = job_.catalog.strings[index];
        const Room& room = job_.rooms[index];
        if (const std::optional<std::size_t> font = room.font();
            font && bench_.table.find_message(string.id())->details.box != layout::kNoBox) {
            BoxGauge gauge(bench_, string.id(), *room.box);
            check(string, gauge, values_in(*font));
        }
        for (const auto& [unit, limit] : {std::pair(Unit::kCharacters, room.limits.characters),
                                          std::pair(Unit::kBytes, room.limits.bytes)}) {
            if (limit > 0) {
                LengthGauge gauge(bench_, string.id(), unit, limit);
                check(string, gauge, values_by(unit));
            }
        }
    }

private:
    struct Failure {
        double excess = 0;
        std::vector<Argument> arguments;
    };

    TrialValues& values_in(std::size_t index) {
        if (!by_font_.contains(index)) {
            const Font font = bench_.table.font(index);
            by_font_.try_emplace(index, job_, bench_.table,
                                 [font](std::string_view it) { return width_in(font, it); });
        }
        return by_font_.at(index);
    }

    TrialValues& values_by(Unit unit) {
        const auto measure = [unit](std::string_view text) { return length_in(unit, text); };
        return by_unit_.try_emplace(unit, job_, bench_.table, measure).first->second;
    }

    void check(const CheckedString& string, Gauge& gauge, TrialValues& values) {
        Trials trials = values.for_string(string);
        worst_names_[&values].drop_harmless(
            string, trials, [&](Arguments it, auto& lengths) { gauge.add_profile(it, lengths); });
        if (count_combinations(trials) > kMostTrials) {
            report(*string.forms[0].row, Code::kTextTooComplex,
                   "its tags have over a million combinations that might not fit; split the text");
            return;
        }
        std::map<const Row*, Failure> worst;
        for_each_combination(trials, [&](Arguments arguments) {
            if (const Attempt attempt = gauge.attempt(arguments); attempt.excess > 0) {
                Failure& failure = worst[string.forms[attempt.form].row];
                if (attempt.excess > failure.excess) {
                    failure = {attempt.excess, {arguments.begin(), arguments.end()}};
                }
            }
        });
        const std::string where =
            string.origin == 0
                ? ""
                : fmt::format("in {}, which shows this text too, ", job_.catalog.language);
        for (const auto& [row, failure] : worst) {
            report(*row, Code::kTextOverflow,
                   fmt::format("{}{}{}; shorten it", where, gauge.describe(failure.arguments),
                               describe_values(trials, failure.arguments)));
            gauge.add_evidence(failure.arguments, faults_.back().evidence);
        }
    }

    std::string describe_values(const Trials& trials, Arguments arguments) {
        std::vector<std::string> values;
        for (std::size_t index = 0; index < trials.size(); ++index) {
            values.push_back(fmt::format("<{}> is {}", trials[index].tag,
                                         describe_value(trials[index].tag, arguments[index])));
        }
        return values.empty() ? "" : fmt::format(" when {}", fmt::join(values, " and "));
    }

    std::string describe_value(const std::string& tag, const Argument& value) {
        const TagRule& rule = job_.tags.get(tag);
        if (value.type == TagType::kLabel) {
            return fmt::format("\"{}\"", format(bench_.table, value.label, bench_.text).text);
        }
        if (value.type == TagType::kNumber) {
            const bool is_unbounded = rule.max == TagRule().max;
            return fmt::format(
                "{}{}", NumberText(bench_.table.number_style(), value.number, rule.grouped).text(),
                is_unbounded ? " (kiln.toml gives it no max)" : "");
        }
        return fmt::format("\"{}\" (the longest that a player can type)", shortened(value.text));
    }

    void report(const Row& row, Code code, std::string message) {
        faults_.push_back(at_text(row, job_.catalog.language, code, std::move(message)));
    }

    const FitJob& job_;
    Bench bench_;
    std::vector<Diagnostic>& faults_;
    std::map<std::size_t, TrialValues> by_font_;
    std::map<Unit, TrialValues> by_unit_;
    std::map<const TrialValues*, WorstNames> worst_names_;
};

}  // namespace

void check_fit(const FitJob& job, const StringTable& table, std::vector<Diagnostic>& faults) {
    FitCheck check(job, table, faults);
    RepeatFilter repeats(job);
    for (std::size_t index = 0; index < job.rooms.size(); ++index) {
        const Room& room = job.rooms[index];
        if ((room.box != nullptr || room.limits != LengthLimits()) && !repeats.is_repeat(index)) {
            check.check_string(index);
        }
    }
}

}  // namespace kiln::pipeline
