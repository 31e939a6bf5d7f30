#include "typed_levels.h"

#include "utf8.h"

namespace kiln {
namespace {

using layout::Direction;

bool is_letter(Direction direction) {
    return direction == Direction::kLeftToRight || direction == Direction::kRightToLeft;
}

bool is_digit(Direction direction) {
    return direction == Direction::kDigit || direction == Direction::kArabicDigit;
}

}  // namespace

TypedLevels::TypedLevels(const Font& font, std::string_view text) : font_(font), rest_(text) {
    while (!text.empty()) {
        if (const Direction direction = take_direction(text); is_letter(direction)) {
            base_ = direction;
            break;
        }
    }
    last_letter_ = base_;
    resolved_ = base_;
}

Direction TypedLevels::take_direction(std::string_view& text) const {
    const layout::Letter* letter = text.empty() ? nullptr : font_.find_letter(take_utf8(text));
    return letter != nullptr ? letter->direction : Direction::kNeutral;
}

std::uint8_t TypedLevels::next() {
    const Direction direction = take_direction(rest_);
    if (neutrals_left_ > 0) {
        --neutrals_left_;
    } else if (direction != Direction::kMark) {
        resolved_ = resolve(direction);
    }
    previous_ = direction;
    if (resolved_ == Direction::kRightToLeft) {
        return 1;
    }
    return resolved_ == Direction::kLeftToRight && base_ == Direction::kLeftToRight ? 0 : 2;
}

Direction TypedLevels::resolve(Direction direction) {
    if (is_letter(direction)) {
        last_letter_ = direction;
        return direction;
    }
    if (is_digit(direction)) {
        return side_of(direction) == Direction::kLeftToRight ? Direction::kLeftToRight : direction;
    }
    std::string_view ahead = rest_;
    const bool is_within_number = direction == Direction::kSeparator && is_digit(previous_) &&
                                  take_direction(ahead) == previous_;
    return is_within_number ? resolved_ : resolve_neutrals();
}

/// They take the direction of both their neighbors, or else that of the value.
Direction TypedLevels::resolve_neutrals() {
    Direction after = base_;
    for (std::string_view ahead = rest_; !ahead.empty(); ++neutrals_left_) {
        const Direction direction = take_direction(ahead);
        if (is_letter(direction) || is_digit(direction)) {
            after = side_of(direction);
            break;
        }
    }
    return side_of(resolved_) == after ? after : base_;
}

/// Which way a letter or a digit pulls the neutrals beside it.
Direction TypedLevels::side_of(Direction direction) const {
    if (direction == Direction::kDigit) {
        return last_letter_;
    }
    return direction == Direction::kArabicDigit ? Direction::kRightToLeft : direction;
}

}  // namespace kiln
