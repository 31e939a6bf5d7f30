#pragma once

#include <cstdint>
#include <string_view>

#include "kiln/font.h"

namespace kiln {

/// The bidi levels of a typed value, by the parts of Unicode's UAX #9 that a name or a number
/// needs: P2, W1, W4, W7, N1, N2, I1 and I2. Brackets are not paired.
class TypedLevels {
public:
    TypedLevels(const Font& font, std::string_view text);

    /// The level of each character in turn. The value's own is 0 or 1.
    std::uint8_t next();

private:
    using Direction = layout::Direction;

    Direction take_direction(std::string_view& text) const;
    Direction resolve(Direction direction);
    Direction resolve_neutrals();
    Direction side_of(Direction direction) const;

    const Font& font_;
    std::string_view rest_;
    Direction base_ = Direction::kLeftToRight;
    Direction last_letter_ = Direction::kLeftToRight;
    Direction previous_ = Direction::kNeutral;  ///< As the font gives it.
    Direction resolved_ = Direction::kLeftToRight;
    std::size_t neutrals_left_ = 0;
};

}  // namespace kiln
