#pragma once

#include <cstdint>
#include <string_view>

#include "kiln/font.h"

namespace kiln {

/// Unicode's bidi classes, as far as a typed value has them.
enum class BidiClass : std::uint8_t {
    kNeutral,
    kLeftToRight,
    kRightToLeft,
    kArabicLetter,
    kDigit,
    kArabicDigit,
    kPlusOrMinus,
    kSeparator,
    kTerminator,  ///< Such as % and $.
    kMark,
};

/// Returns the class of a character that a font has with this direction.
BidiClass bidi_class(char32_t character, layout::Direction direction);

/// The bidi levels of a typed value, by the parts of Unicode's UAX #9 that a name or a number
/// needs: P2, W1 to W7, N1, N2, I1 and I2. Brackets are not paired.
class TypedLevels {
public:
    TypedLevels(const Font& font, std::string_view text);

    /// Returns the level of the next character. The value's own level is 0 or 1.
    std::uint8_t next() { return needs_bidi_ ? resolve_next() : 0; }

private:
    std::uint8_t resolve_next();
    BidiClass take_class(std::string_view& text) const;
    BidiClass resolve(BidiClass type);
    BidiClass resolve_neutrals();
    bool is_within_number(BidiClass type) const;
    bool leads_number() const;
    BidiClass digit_class(BidiClass type) const;
    BidiClass side_of(BidiClass type) const;

    const Font& font_;
    std::string_view rest_;
    bool needs_bidi_;
    BidiClass base_ = BidiClass::kLeftToRight;
    BidiClass last_letter_ = BidiClass::kLeftToRight;
    BidiClass previous_ = BidiClass::kNeutral;  ///< After W1 and W2.
    BidiClass resolved_ = BidiClass::kLeftToRight;
    bool follows_number_ = false;  ///< With only terminators since a European digit.
    std::size_t neutrals_left_ = 0;
};

}  // namespace kiln
