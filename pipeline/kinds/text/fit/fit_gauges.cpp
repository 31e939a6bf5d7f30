#include "pipeline/kinds/text/fit/fit_gauges.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "pipeline/kinds/text/evidence/trial.h"
#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr float kEndless = 1e9F;
constexpr float kNoRoom = 1e-3F;
constexpr LayoutOptions kUnwrapped{.width = kEndless, .keeps_size = true};
constexpr std::size_t kLongestQuote = 60;

int whole_pixels(float length) { return static_cast<int>(std::ceil(length)); }

/// The room of the text from one possible break to the next.
struct WordSize {
    std::uint32_t offset = 0;
    float width = 0;
    float ascent = 0;  ///< These two stay 0 in a text that makes no line grow.
    float descent = 0;
};

class BoxGauge final : public Gauge {
public:
    BoxGauge(GaugeBuffers& buffers, LabelId label, const BoxRule& box, BoxId choice)
        : buffers_(buffers), label_(label), box_(box), choice_(choice) {}

    Attempt attempt(Arguments arguments) override {
        const TextLayout laid = lay_out(arguments, {});
        if (laid.fits()) {
            return {laid.form, 0, static_cast<int>(std::lround(laid.scale * 100)), box_.name};
        }
        const double lines = box_.lines > 1 ? laid.height / laid.line_height : 1;
        return {laid.form, lines * kEndless + lay_out(arguments, kUnwrapped).widest_line};
    }

    bool wraps() const override { return box_.lines > 1; }

    void add_profile(Arguments arguments, std::vector<float>& lengths) override {
        const TextLayout laid = lay_out(arguments, kUnwrapped);
        const std::span<PlacedGlyph> glyphs = std::span(buffers_.glyphs).first(laid.glyphs.size());
        std::ranges::stable_sort(glyphs, {}, &PlacedGlyph::offset);
        words_.assign(1, {});
        for (const PlacedGlyph& glyph : glyphs) {
            if (glyph.may_start_line) {
                words_.push_back({.offset = glyph.offset});
            }
            words_.back().width += glyph.advance;
        }
        if (laid.height > static_cast<float>(laid.line_count) * laid.line_height) {
            measure_word_heights(arguments, laid.needed);
        }
        for (const WordSize& word : words_) {
            lengths.insert(lengths.end(), {word.width, word.ascent, word.descent});
        }
        lengths.push_back(static_cast<float>(laid.line_count));
    }

    std::string describe(Arguments arguments) override {
        return box_.least_percent < 100
                   ? fmt::format("even at {}% of its size, {}", box_.least_percent,
                                 describe_excess(arguments))
                   : describe_excess(arguments);
    }

    bool lacks_a_glyph(Arguments arguments) override {
        return std::ranges::any_of(lay_out(arguments, {}).glyphs, is_missing_glyph);
    }

    void add_to_exhibit(Arguments arguments, Exhibit& exhibit) override {
        exhibit.trial =
            serialize_trial(Trial{label_, {arguments.begin(), arguments.end()}, choice_});
    }

private:
    TextLayout lay_out(Arguments arguments, LayoutOptions options) {
        options.box = choice_;
        const TextLayout laid =
            kiln::lay_out(buffers_.table, label_, buffers_.glyphs, arguments, options);
        if (laid.error != Error::kBufferTooSmall) {
            return laid;
        }
        // Only a tag that stands unfilled, for want of any name, can be longer than foreseen.
        buffers_.glyphs.resize(laid.needed);
        return lay_out(arguments, options);
    }

    /// Measures how high each word makes its line. A box without any width puts each word on a line
    /// of its own.
    void measure_word_heights(Arguments arguments, std::size_t glyph_count) {
        std::vector<TextLine> lines(glyph_count);
        const LayoutOptions options{.width = kNoRoom, .lines = lines, .keeps_size = true};
        for (const TextLine& line :
             std::span(lines).first(lay_out(arguments, options).line_count)) {
            WordSize& word =
                *(std::ranges::upper_bound(words_, line.begin, {}, &WordSize::offset) - 1);
            word.ascent = std::max(word.ascent, line.baseline - line.top);
            word.descent = std::max(word.descent, line.top + line.height - line.baseline);
        }
    }

    std::string describe_excess(Arguments arguments) {
        const TextLayout shrunk = lay_out(arguments, {});
        const TextLayout unwrapped = lay_out(arguments, kUnwrapped);
        if (const float width = unwrapped.widest_line * shrunk.scale;
            box_.lines == 1 && unwrapped.line_count == 1 &&
            width > static_cast<float>(box_.width)) {
            return too_wide("the text", width);
        }
        std::vector<TextLine> lines(shrunk.box_lines + 1);
        const TextLayout laid = lay_out(arguments, {.lines = lines});
        if (laid.line_count <= laid.box_lines) {
            return laid.widest_split_word > 0 ? too_wide("a word", laid.widest_split_word)
                                              : too_high(laid);
        }
        const std::string_view text = format(buffers_.table, label_, buffers_.text, arguments).text;
        const std::string_view rest =
            text.substr(std::min<std::size_t>(lines.back().begin, text.size()));
        const std::size_t count = count_characters(rest);
        return fmt::format(
            R"(the text takes {} lines, and the box "{}" has {}, so {} {} left over ("{}"))",
            laid.line_count, box_.name, laid.box_lines, count,
            count == 1 ? "character is" : "characters are", shortened(rest));
    }

    std::string too_wide(std::string_view what, float width) const {
        return fmt::format("{} is {} px too wide for the box \"{}\" ({} of {} px)", what,
                           whole_pixels(width) - box_.width, box_.name, whole_pixels(width),
                           box_.width);
    }

    std::string too_high(const TextLayout& laid) const {
        return fmt::format(
            "larger text, an icon or a ruby makes the text {} px too high for the box \"{}\" ({} "
            "of {} px, which its lines and its font's line-height set)",
            whole_pixels(laid.height - laid.box_height), box_.name, whole_pixels(laid.height),
            whole_pixels(laid.box_height));
    }

    GaugeBuffers& buffers_;
    LabelId label_;
    const BoxRule& box_;
    BoxId choice_;
    std::vector<WordSize> words_;  ///< A member only to keep its memory.
};

class LengthGauge final : public Gauge {
public:
    LengthGauge(GaugeBuffers& buffers, LabelId label, Unit unit, std::size_t limit)
        : buffers_(buffers), label_(label), unit_(unit), limit_(static_cast<float>(limit)) {}

    Attempt attempt(Arguments arguments) override {
        const Formatted filled = format(buffers_.table, label_, buffers_.text, arguments);
        return {filled.form, std::max(0.0F, length_in(unit_, filled.text) - limit_)};
    }

    bool wraps() const override { return false; }

    void add_profile(Arguments arguments, std::vector<float>& lengths) override {
        lengths.push_back(
            length_in(unit_, format(buffers_.table, label_, buffers_.text, arguments).text));
    }

    std::string describe(Arguments arguments) override {
        const double excess = attempt(arguments).excess;
        return fmt::format("the text has {:.0f} {}, {:.0f} more than its limit of {:.0f}",
                           excess + limit_, unit_ == Unit::kBytes ? "bytes" : "characters", excess,
                           limit_);
    }

    bool lacks_a_glyph(Arguments /*arguments*/) override { return false; }

    void add_to_exhibit(Arguments arguments, Exhibit& exhibit) override {
        const std::string_view text = format(buffers_.table, label_, buffers_.text, arguments).text;
        float length = 0;
        for (std::string_view rest = text; length <= limit_ && !rest.empty();) {
            exhibit.excess_start = text.size() - rest.size();
            const std::string_view character = first_characters(rest, 1);
            length += length_in(unit_, character);
            rest.remove_prefix(character.size());
        }
        exhibit.filled = text;
    }

private:
    GaugeBuffers& buffers_;
    LabelId label_;
    Unit unit_;
    float limit_;
};

}  // namespace

float length_in(Unit unit, std::string_view text) {
    return static_cast<float>(unit == Unit::kBytes ? text.size() : count_characters(text));
}

std::unique_ptr<Gauge> box_gauge(GaugeBuffers& buffers, LabelId label, const BoxRule& box,
                                 BoxId choice) {
    return std::make_unique<BoxGauge>(buffers, label, box, choice);
}

std::unique_ptr<Gauge> length_gauge(GaugeBuffers& buffers, LabelId label, Unit unit,
                                    std::size_t limit) {
    return std::make_unique<LengthGauge>(buffers, label, unit, limit);
}

std::string shortened(std::string_view text) {
    const std::string_view start = first_characters(text, kLongestQuote);
    std::string quote(start);
    constexpr std::string_view kIcon = "\ufffc";
    for (auto at = quote.find(kIcon); at != std::string::npos; at = quote.find(kIcon, at)) {
        quote.replace(at, kIcon.size(), "▣");
    }
    return quote + (start == text ? "" : "…");
}

}  // namespace kiln::pipeline
