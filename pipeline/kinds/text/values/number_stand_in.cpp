#include "pipeline/kinds/text/values/number_stand_in.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/tags/tag_rules.h"

namespace kiln::pipeline {
namespace {

constexpr char32_t kArabicZero = 0x660;
constexpr char32_t kArabicDecimalSign = 0x66b;
constexpr char32_t kArabicSeparator = 0x66c;

/// Persian has European digits, but the separators of Arabic ones.
bool has_foreign_separators(const PackedStrings& table) {
    return digit_stand_in(table.numbers) == '0' && (table.numbers.separator == kArabicSeparator ||
                                                    table.signs.decimal == kArabicDecimalSign);
}

void add_codes(std::u32string_view codes, std::vector<Character>& text) {
    for (const char32_t code : codes) {
        text.push_back({code});
    }
}

}  // namespace

char32_t digit_stand_in(const layout::NumberStyle& style) {
    switch (u_charDirection(static_cast<UChar32>(style.digits[0]))) {
        case U_ARABIC_NUMBER: return kArabicZero;
        case U_RIGHT_TO_LEFT: return U'א';
        case U_LEFT_TO_RIGHT: return 'X';
        default: return '0';
    }
}

unsigned varying_shape_bits(const Segment& tag, const PackedStrings& table, bool has_brackets) {
    const NumberFormat& format = tag.format;
    unsigned bits = tag.rule->min < format.offset ? layout::kIsNegative : 0U;
    bits |= format.width > 1 && format.padding != Padding::kZeros ? layout::kIsPadded : 0U;
    bits |= has_brackets && has_foreign_separators(table) ? layout::kHasArabicSeparator : 0U;
    return bits;
}

NumberStandIn number_stand_in(const Segment& tag, unsigned shape, const PackedStrings& table) {
    const NumberText sample =
        table.write_number({(shape & layout::kIsNegative) != 0 ? -1 : 1},
                           {.shows_plus = tag.format.shows_plus, .notation = tag.format.notation});
    const std::u32string text = to_characters(sample.text());
    const std::u32string_view digits(table.numbers.digits.data(), table.numbers.digits.size());
    NumberStandIn stand_in{.before = text.substr(0, text.find_first_of(digits)),
                           .after = text.substr(text.find_last_of(digits) + 1)};
    if ((shape & layout::kHasArabicSeparator) != 0) {
        stand_in.inner = {kArabicSeparator, '0'};
    }
    if ((shape & layout::kIsPadded) != 0 && tag.format.padding == Padding::kSpacesAfter) {
        stand_in.after += ' ';
    } else if ((shape & layout::kIsPadded) != 0) {
        stand_in.before.insert(0, 1, ' ');
    }
    return stand_in;
}

bool has_stand_ins(const Paragraph& paragraph) {
    return std::ranges::any_of(paragraph.slots,
                               [](const Slot& it) { return it.tag->stand_in != nullptr; });
}

Paragraph with_stand_ins(const Paragraph& paragraph) {
    Paragraph spelled_out{.slots = paragraph.slots};
    std::vector<Character>& text = spelled_out.characters;
    auto next = paragraph.characters.begin();
    for (Slot& slot : spelled_out.slots) {
        const auto own = paragraph.characters.begin() + static_cast<std::ptrdiff_t>(slot.index);
        const NumberStandIn stand_in = slot.tag->stand_in ? *slot.tag->stand_in : NumberStandIn();
        text.insert(text.end(), next, own);
        add_codes(stand_in.before, text);
        slot.index = text.size();
        text.push_back(*own);
        add_codes(stand_in.inner + stand_in.after, text);
        next = own + 1;
    }
    text.insert(text.end(), next, paragraph.characters.end());
    return spelled_out;
}

void copy_levels(const Paragraph& spelled_out, Paragraph& paragraph) {
    auto slot = paragraph.slots.begin();
    std::size_t added = 0;
    for (std::size_t index = 0; index < paragraph.characters.size(); ++index) {
        const bool is_slot = slot != paragraph.slots.end() && slot->index == index;
        const NumberStandIn* stand_in = is_slot ? (slot++)->tag->stand_in.get() : nullptr;
        added += stand_in != nullptr ? stand_in->before.size() : 0;
        paragraph.characters[index].level = spelled_out.characters[index + added].level;
        added += stand_in != nullptr ? stand_in->inner.size() + stand_in->after.size() : 0;
    }
}

}  // namespace kiln::pipeline
