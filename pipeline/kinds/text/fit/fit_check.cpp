#include "pipeline/kinds/text/fit/fit_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kiln/grammar.h"
#include "pipeline/kinds/text/catalog/fault_evidence.h"
#include "pipeline/kinds/text/fit/fit_gauges.h"
#include "pipeline/kinds/text/fit/mixed_lists.h"
#include "pipeline/kinds/text/fit/repeat_filter.h"
#include "pipeline/kinds/text/fit/trial_dates.h"
#include "pipeline/kinds/text/fit/worst_names.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool changes_font(const CheckedString& string) {
    return std::ranges::any_of(string.forms, [](const TextForm& form) {
        return std::ranges::any_of(form.markup, [](const Segment& it) {
            return it.is_tag() && it.rule->style.changes_font();
        });
    });
}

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

bool is_same_value(const Argument& a, const Argument& b) {
    const auto is_same_item = [](const ListItem& x, const ListItem& y) {
        return x.text() == y.text() && x.label == y.label;
    };
    return a.number == b.number && a.real == b.real && a.text == b.text && a.gender == b.gender &&
           a.date == b.date && a.time == b.time &&
           std::ranges::equal(a.items, b.items, is_same_item);
}

/// Adds the values that the same string is tried with in another font. Names are the same in every
/// font, and are skipped.
void add_values(const Trials& more, Trials& trials) {
    for (std::size_t index = 0; index < trials.size(); ++index) {
        TagTrials& own = trials[index];
        std::ranges::copy(more[index].foreign_names, std::back_inserter(own.foreign_names));
        for (std::size_t at = 0; at < more[index].values.size(); ++at) {
            const Argument& value = more[index].values[at];
            const auto is_it = [&](const Argument& it) { return is_same_value(it, value); };
            if (value.type == TagType::kLabel || std::ranges::any_of(own.values, is_it)) {
                continue;
            }
            own.values.push_back(value);
            if (!own.kinds.empty()) {
                own.kinds.push_back(more[index].kinds[at]);
            }
        }
    }
}

class FitCheck {
public:
    FitCheck(const FitJob& job, const StringTable& table, std::vector<Diagnostic>& faults)
        : job_(job), buffers_{table}, faults_(faults) {
        for (std::size_t index = 0; index < faults.size(); ++index) {
            if (faults[index].code == Code::kGlyphMissing &&
                !exhibit_of(faults[index]).missing.empty()) {
                undrawn_.emplace(faults[index].label, index);
            }
        }
    }

    void check_string(std::size_t index, const std::optional<TextExtent>& extent) {
        const CheckedString& string = job_.catalog.strings[index];
        const Room& room = job_.rooms[index];
        room.for_each_box([&](const BoxRule& box) {
            if (extent && box.font == room.font() && surely_fits(*extent, box)) {
                return;
            }
            // A font that could not be opened is packed without a name.
            if (const std::size_t font = box.font.value_or(0);
                !buffers_.table.font(font).name().empty()) {
                const BoxId choice = &box == room.box ? BoxId() : BoxId(box.name);
                check(string, *box_gauge(buffers_, string.id(), box, choice), values_in(font),
                      trials_in(font, string));
            }
        });
        for (const auto& [unit, limit] : {std::pair(Unit::kCharacters, room.limits.characters),
                                          std::pair(Unit::kBytes, room.limits.bytes)}) {
            if (limit > 0) {
                check(string, *length_gauge(buffers_, string.id(), unit, limit), values_by(unit),
                      values_by(unit).for_string(string));
            }
        }
    }

    std::vector<ShrunkText> take_shrunk() { return std::move(shrunk_); }

private:
    struct WorstCase {
        Attempt attempt;
        std::vector<Argument> arguments;
    };

    TrialValues& values_in(std::size_t index) {
        if (!by_font_.contains(index)) {
            const Font font = buffers_.table.font(index);
            by_font_.try_emplace(index, job_, buffers_.table,
                                 [font](std::string_view it) { return width_in(font, it); });
        }
        return by_font_.at(index);
    }

    /// A value within a style is in that style's font, in which other characters may be the widest.
    Trials trials_in(std::size_t font, const CheckedString& string) {
        Trials trials = values_in(font).for_string(string);
        for (const std::size_t other :
             trials.empty() ? std::set<std::size_t>() : other_fonts(string, trials)) {
            add_values(values_in(other).for_string(string), trials);
        }
        return trials;
    }

    /// Returns the fonts that its values may be in, if it or a name in it has a style with a font.
    std::set<std::size_t> other_fonts(const CheckedString& string, const Trials& trials) const {
        const auto inserts_names = [](const TagTrials& it) { return !it.kinds.empty(); };
        std::set<std::size_t> fonts;
        if (changes_font(string) ||
            (names_change_font_ && std::ranges::any_of(trials, inserts_names))) {
            for (std::size_t font = 0; font < buffers_.table.font_count(); ++font) {
                if (buffers_.table.font(font).find_letter(
                        buffers_.table.number_style().digits[0]) != nullptr) {
                    fonts.insert(font);
                }
            }
        }
        return fonts;
    }

    TrialValues& values_by(Unit unit) {
        const auto measure = [unit](std::string_view text) { return length_in(unit, text); };
        return by_unit_.try_emplace(unit, job_, buffers_.table, measure).first->second;
    }

    void check(const CheckedString& string, Gauge& gauge, const TrialValues& values,
               Trials trials) {
        worst_names_[&values].drop_harmless(
            string, trials, [&](Arguments it, auto& lengths) { gauge.add_profile(it, lengths); });
        if (count_combinations(trials) > kMostTrials) {
            report(*string.forms[0].row, Code::kTextTooComplex,
                   "its tags have over a million combinations that might not fit; split the text");
            return;
        }
        MixedLists mixed;
        if (gauge.wraps()) {
            mixed.add_to(trials);
        }
        std::map<const Row*, WorstCase> worst;
        for_each_combination(trials, [&](Arguments arguments) {
            const Attempt attempt = gauge.attempt(arguments);
            const Row* row = string.forms[attempt.form].row;
            show_missing_glyphs(*row, gauge, arguments);
            if (attempt.is_worse_than({})) {
                WorstCase& known = worst[row];
                if (attempt.is_worse_than(known.attempt)) {
                    known = {attempt, {arguments.begin(), arguments.end()}};
                }
            }
        });
        for (const auto& [row, found] : worst) {
            if (found.attempt.excess > 0) {
                report_overflow(string, *row, gauge, trials, found.arguments);
            } else {
                note_shrunk(string, *row, gauge, found);
            }
        }
        const auto overflows = [](const auto& it) { return it.second.attempt.excess > 0; };
        if (std::ranges::none_of(worst, overflows) && switch_to_foreign_names(trials)) {
            warn_of_foreign_names(string, gauge, trials);
        }
    }

    /// Few players type a whole name of such letters, so this is no error.
    void warn_of_foreign_names(const CheckedString& string, Gauge& gauge, const Trials& trials) {
        std::map<const Row*, WorstCase> worst;
        for_each_combination(trials, [&](Arguments arguments) {
            if (const Attempt attempt = gauge.attempt(arguments); attempt.excess > 0) {
                WorstCase& known = worst[string.forms[attempt.form].row];
                if (attempt.is_worse_than(known.attempt)) {
                    known = {attempt, {arguments.begin(), arguments.end()}};
                }
            }
        });
        for (const auto& [row, found] : worst) {
            report(*row, Code::kTextOverflow,
                   fmt::format(
                       "{}{}, though only foreign names are so long; shorten it, or give the "
                       "tag names = false in kiln.toml",
                       gauge.describe(found.arguments), describe_values(trials, found.arguments)));
            faults_.back().severity = Severity::kWarning;
            set_exhibit(faults_.back(), make_exhibit(string, gauge, found.arguments));
        }
    }

    /// Gives the row's faults of missing glyphs the first trial in which one shows.
    void show_missing_glyphs(const Row& row, Gauge& gauge, Arguments arguments) {
        const auto [first, last] = undrawn_.equal_range(row.label);
        if (first == last || !gauge.lacks_a_glyph(arguments)) {
            return;
        }
        for (const auto& [label, index] : std::ranges::subrange(first, last)) {
            Exhibit exhibit = exhibit_of(faults_[index]);
            gauge.add_to_exhibit(arguments, exhibit);
            set_exhibit(faults_[index], exhibit);
        }
        undrawn_.erase(first, last);
    }

    Exhibit make_exhibit(const CheckedString& string, Gauge& gauge, Arguments arguments) const {
        Exhibit exhibit{.fallback = fallback_of(job_.catalog, string)};
        gauge.add_to_exhibit(arguments, exhibit);
        return exhibit;
    }

    void report_overflow(const CheckedString& string, const Row& row, Gauge& gauge,
                         const Trials& trials, Arguments arguments) {
        report(row, Code::kTextOverflow,
               fmt::format("{}{}; shorten it", gauge.describe(arguments),
                           describe_values(trials, arguments)));
        set_exhibit(faults_.back(), make_exhibit(string, gauge, arguments));
    }

    void note_shrunk(const CheckedString& string, const Row& row, Gauge& gauge,
                     const WorstCase& found) {
        Row at_its_text = row;
        at_its_text.label_column = row.text_column;
        shrunk_.push_back({.label = std::string(row.label),
                           .box = std::string(found.attempt.box),
                           .place = place_of(at_its_text),
                           .text = std::string(row.text),
                           .percent = found.attempt.percent,
                           .exhibit = make_exhibit(string, gauge, found.arguments)});
    }

    std::string describe_values(const Trials& trials, Arguments arguments) {
        std::vector<std::string> values;
        for (std::size_t index = 0; index < trials.size(); ++index) {
            const TagTrials& tag = trials[index];
            values.push_back(fmt::format("{} is {}", tag.rule->spell(tag.tag),
                                         describe_value(*tag.rule, arguments[index])));
        }
        return values.empty() ? "" : fmt::format(" when {}", fmt::join(values, " and "));
    }

    std::string describe_value(const TagRule& rule, const Argument& value) {
        if (value.type == TagType::kLabel) {
            return fmt::format("\"{}\"",
                               shortened(format(buffers_.table, value.label, buffers_.text).text));
        }
        if (value.type == TagType::kNumber) {
            const bool is_unbounded = rule.max == TagRule().max;
            const NumberFormat format{.grouped = rule.format.grouped,
                                      .least_decimals = rule.format.least_decimals,
                                      .most_decimals = UINT8_MAX,
                                      .notation = rule.format.notation};
            const NumberText number =
                buffers_.table.write_number({value.number, value.real}, format);
            return fmt::format("{}{}", number.text(),
                               is_unbounded ? " (kiln.toml gives it no max)" : "");
        }
        if (value.type == TagType::kList) {
            return describe_list(rule, value);
        }
        if (has_pattern(value.type)) {
            return spell_date_and_time(value);
        }
        if (rule.type == TagType::kChoice) {
            return value.text.empty() ? "any other word"
                                      : fmt::format("\"{}\"", shortened(value.text));
        }
        return fmt::format("\"{}\" (the longest that a player can type)", shortened(value.text));
    }

    std::string describe_list(const TagRule& rule, const Argument& list) {
        std::vector<std::string> items;
        for (const ListItem& it : list.items) {
            items.push_back(describe_value(rule, it.label != LabelId()
                                                     ? Argument(list.tag, it.label)
                                                     : Argument(list.tag, it.text())));
        }
        return items.size() > 1 && std::ranges::count(items, items.front()) == std::ssize(items)
                   ? fmt::format("{} times {}", items.size(), items.front())
                   : fmt::to_string(fmt::join(items, ", "));
    }

    void report(const Row& row, Code code, std::string message) {
        faults_.push_back(at_text(row, job_.catalog.language, code, std::move(message)));
    }

    const FitJob& job_;
    GaugeBuffers buffers_;
    std::vector<Diagnostic>& faults_;
    bool names_change_font_ =
        std::ranges::any_of(job_.catalog.strings,
                            [](const CheckedString& it) { return it.is_name && changes_font(it); });
    std::map<std::size_t, TrialValues> by_font_;
    std::map<Unit, TrialValues> by_unit_;
    std::vector<ShrunkText> shrunk_;

    /// The indices of the faults of missing glyphs that have no trial yet, by their labels.
    std::multimap<std::string, std::size_t, std::less<>> undrawn_;
    std::map<const TrialValues*, WorstNames> worst_names_;
};

}  // namespace

std::vector<ShrunkText> check_fit(const FitJob& job, const TextExtents& extents,
                                  const StringTable& table, std::vector<Diagnostic>& faults) {
    FitCheck check(job, table, faults);
    RepeatFilter repeats(job);
    for (std::size_t index = 0; index < job.rooms.size(); ++index) {
        const Room& room = job.rooms[index];
        if ((room.box != nullptr || room.limits != LengthLimits()) && !repeats.is_repeat(index)) {
            check.check_string(index, extents[index]);
        }
    }
    return check.take_shrunk();
}

}  // namespace kiln::pipeline
