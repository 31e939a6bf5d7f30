#include "typed_levels.h"

#include <algorithm>

#include "utf8.h"

namespace kiln {
namespace {

using enum BidiClass;

/// In UTF-8, Hebrew starts at the lead byte 0xd6, and no earlier character runs from right to left.
bool may_be_right_to_left(char byte) { return static_cast<unsigned char>(byte) >= 0xd6; }

bool is_letter(BidiClass type) {
    return type == kLeftToRight || type == kRightToLeft || type == kArabicLetter;
}

bool is_digit(BidiClass type) { return type == kDigit || type == kArabicDigit; }

bool lies_in(char32_t character, char32_t first, char32_t last) {
    return character >= first && character <= last;
}

/// Arabic, Syriac and Thaana.
bool is_arabic(char32_t character) {
    return lies_in(character, 0x600, 0x7bf) || lies_in(character, 0x860, 0x8ff) ||
           lies_in(character, 0xfb50, 0xfeff);
}

bool is_plus_or_minus(char32_t character) {
    return is_among(U"+-\u207a\u207b\u208a\u208b\u2212\ufb29\ufe62\ufe63\uff0b\uff0d", character);
}

bool is_terminator(char32_t character) {
    if (character < 0x100) {
        return lies_in(character, '#', '%') || lies_in(character, 0xa2, 0xa5) ||
               lies_in(character, 0xb0, 0xb1);
    }
    return lies_in(character, 0x2030, 0x2034) || lies_in(character, 0x20a0, 0x20cf) ||
           lies_in(character, 0xff03, 0xff05) ||
           is_among(
               U"\u058f\u0609\u060a\u066a\u09f2\u09f3\u09fb\u0af1\u0bf9\u0e3f\u17db\u212e\u2213"
               U"\ua838\ua839\ufe5f\ufe69\ufe6a\uffe0\uffe1\uffe5\uffe6",
               character);
}

}  // namespace

BidiClass bidi_class(char32_t character, layout::Direction direction) {
    using layout::Direction;
    switch (direction) {
        case Direction::kLeftToRight: return kLeftToRight;
        case Direction::kRightToLeft: return is_arabic(character) ? kArabicLetter : kRightToLeft;
        case Direction::kDigit: return kDigit;
        case Direction::kArabicDigit: return kArabicDigit;
        case Direction::kSeparator: return is_plus_or_minus(character) ? kPlusOrMinus : kSeparator;
        case Direction::kMark: return kMark;
        default: return is_terminator(character) ? kTerminator : kNeutral;
    }
}

TypedLevels::TypedLevels(const Font& font, std::string_view text)
    : font_(font),
      rest_(text),
      needs_bidi_(std::any_of(text.begin(), text.end(), may_be_right_to_left)) {
    while (needs_bidi_ && !text.empty()) {
        if (const BidiClass type = take_class(text); is_letter(type)) {
            base_ = side_of(type);
            break;
        }
    }
    last_letter_ = base_;
    resolved_ = base_;
}

BidiClass TypedLevels::take_class(std::string_view& text) const {
    const layout::Letter* letter = text.empty() ? nullptr : font_.find_letter(take_utf8(text));
    return letter != nullptr ? bidi_class(letter->character, letter->direction) : kNeutral;
}

std::uint8_t TypedLevels::resolve_next() {
    const BidiClass type = digit_class(take_class(rest_));
    if (neutrals_left_ > 0) {
        --neutrals_left_;
    } else if (type != kMark) {
        resolved_ = resolve(type);
    }
    if (type != kMark) {
        previous_ = type;
        follows_number_ = type == kDigit || (type == kTerminator && follows_number_);
    }
    if (resolved_ == kRightToLeft) {
        return 1;
    }
    return resolved_ == kLeftToRight && base_ == kLeftToRight ? 0 : 2;
}

BidiClass TypedLevels::resolve(BidiClass type) {
    if (is_letter(type)) {
        last_letter_ = type;
        return side_of(type);
    }
    if (is_digit(type) || (type == kTerminator && (follows_number_ || leads_number()))) {
        const BidiClass digit = type == kTerminator ? kDigit : type;
        return side_of(digit) == kLeftToRight ? kLeftToRight : digit;
    }
    return is_within_number(type) ? resolved_ : resolve_neutrals();
}

/// W4: a plus or a minus joins only European digits.
bool TypedLevels::is_within_number(BidiClass type) const {
    const bool can_join = (type == kSeparator && is_digit(previous_)) ||
                          (type == kPlusOrMinus && previous_ == kDigit);
    std::string_view ahead = rest_;
    return can_join && digit_class(take_class(ahead)) == previous_;
}

/// W5: whether only terminators lie before a European digit.
bool TypedLevels::leads_number() const {
    std::string_view ahead = rest_;
    BidiClass type = take_class(ahead);
    while (type == kTerminator || type == kMark) {
        type = take_class(ahead);
    }
    return digit_class(type) == kDigit;
}

/// N1 and N2: neutrals take their neighbors' direction if both have the same, or else that of the
/// value.
BidiClass TypedLevels::resolve_neutrals() {
    BidiClass after = base_;
    std::size_t terminators = 0;
    for (std::string_view ahead = rest_; !ahead.empty(); ++neutrals_left_) {
        const BidiClass type = digit_class(take_class(ahead));
        if (is_letter(type) || is_digit(type)) {
            after = side_of(type);
            neutrals_left_ -= type == kDigit ? terminators : 0;
            break;
        }
        const bool goes_on = type == kTerminator || (type == kMark && terminators > 0);
        terminators = goes_on ? terminators + 1 : 0;
    }
    return side_of(resolved_) == after ? after : base_;
}

/// W2: after an Arabic letter, any digit is an Arabic one.
BidiClass TypedLevels::digit_class(BidiClass type) const {
    return type == kDigit && last_letter_ == kArabicLetter ? kArabicDigit : type;
}

/// Returns the direction that a letter or a digit gives to the neutrals beside it.
BidiClass TypedLevels::side_of(BidiClass type) const {
    const BidiClass strong = type == kDigit ? last_letter_ : type;
    return strong == kLeftToRight ? kLeftToRight : kRightToLeft;
}

}  // namespace kiln
