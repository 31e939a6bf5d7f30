#include "pipeline/kinds/text/values/filled_form.h"

#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>

namespace kiln::pipeline {
namespace {

/// Characters in reading order, among which the edges of values and direction marks do not show.
class BidiLine {
public:
    void add(char32_t code, std::uint8_t level) {
        const bool shows = u_hasBinaryProperty(static_cast<UChar32>(code), UCHAR_BIDI_CONTROL) == 0;
        numbers_.push_back(shows ? shown_++ : kUnseen);
        levels_.push_back(level);
    }

    void add_edge(std::uint8_t level) {
        numbers_.push_back(kUnseen);
        levels_.push_back(level);
    }

    /// Returns the numbers of those that show, from left to right.
    std::vector<int> order() const {
        std::vector<std::int32_t> order(levels_.size());
        ubidi_reorderVisual(levels_.data(), static_cast<int>(levels_.size()), order.data());
        std::ranges::transform(order, order.begin(), [&](std::int32_t it) { return numbers_[it]; });
        std::erase(order, kUnseen);
        return order;
    }

private:
    static constexpr int kUnseen = -1;

    std::vector<int> numbers_;
    std::vector<UBiDiLevel> levels_;
    int shown_ = 0;
};

/// This is what the loader does with a number that has no levels.
void add_as_unit(std::span<const Character> number, std::uint8_t level, ParagraphAnalyzer& analyzer,
                 BidiLine& line) {
    Paragraph alone;
    for (const Character& it : number) {
        alone.characters.push_back({it.code});
    }
    analyzer.find_levels(alone, BaseDirection::kOfFirstLetter);
    line.add_edge(level);
    for (const Character& it : alone.characters) {
        const int own_level = it.code == ' ' ? 0 : it.level;  // Padding is ordered apart.
        line.add(it.code, static_cast<std::uint8_t>(isolate_level(level) + own_level));
    }
    line.add_edge(level);
}

bool is_mirrored_alike(const Character& a, const Character& b) {
    return a.level % 2 == b.level % 2 || u_isMirrored(static_cast<UChar32>(a.code)) == 0;
}

}  // namespace

FilledForm::FilledForm(Markup markup, BaseDirection direction, ParagraphAnalyzer& analyzer)
    : analyzer_(analyzer),
      markup_(std::move(markup)),
      paragraph_(analyzer.analyze(markup_, direction, 0)),
      spelled_out_(with_stand_ins(paragraph_)) {
    analyzer.find_levels(spelled_out_, direction);
}

Markup FilledForm::packed_markup(bool has_levels) const {
    Markup markup = markup_;
    for (std::size_t slot = 0; slot < paragraph_.slots.size(); ++slot) {
        Segment& tag = markup[paragraph_.slots[slot].tag - markup_.data()];
        tag.use.levels = has_levels && tag.stand_in ? levels_of(slot) : layout::NumberLevels();
    }
    return markup;
}

bool FilledForm::is_served_by(const FilledForm& packed, bool has_levels) const {
    BidiLine wanted;
    for (const Character& it : spelled_out_.characters) {
        wanted.add(it.code, it.level);
    }
    return order_from(packed, has_levels) == wanted.order() &&
           std::ranges::equal(paragraph_.characters, packed.paragraph_.characters,
                              is_mirrored_alike);
}

std::span<const Character> FilledForm::number(std::size_t slot) const {
    const NumberStandIn& it = *stand_in(slot);
    return std::span(spelled_out_.characters)
        .subspan(spelled_out_.slots[slot].index - it.before.size(),
                 it.before.size() + 1 + it.inner.size() + it.after.size());
}

layout::NumberLevels FilledForm::levels_of(std::size_t slot) const {
    layout::NumberLevels levels = paragraph_.slots[slot].tag->use.levels;
    const NumberStandIn& signs = *stand_in(slot);
    const std::span<const Character> text = number(slot);
    const std::size_t digit = signs.before.size();
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto level = static_cast<std::int8_t>(text[at].level - text[digit].level);
        if (text[at].code == ' ') {
            levels.padding = level;
        } else if (at < digit || at > digit + signs.inner.size()) {
            ++(at < digit ? levels.before_count : levels.after_count);
            levels.signs.at(count++) = level;
        }
    }
    return levels;
}

std::vector<int> FilledForm::order_from(const FilledForm& packed, bool has_levels) const {
    BidiLine line;
    const std::vector<Slot>& slots = packed.paragraph_.slots;
    std::size_t slot = 0;
    for (std::size_t index = 0; index < packed.paragraph_.characters.size(); ++index) {
        const Character& character = packed.paragraph_.characters[index];
        const bool is_slot = slot < slots.size() && slots[slot].index == index;
        if (!is_slot || stand_in(slot) == nullptr) {
            line.add(character.code, character.level);
        } else if (has_levels && slots[slot].tag->use == paragraph_.slots[slot].tag->use) {
            for (const Character& it : packed.number(slot)) {
                line.add(it.code, it.level);
            }
        } else {
            add_as_unit(number(slot), character.level, analyzer_, line);
        }
        slot += is_slot ? 1 : 0;
    }
    return line.order();
}

}  // namespace kiln::pipeline
