#pragma once

#include <array>

#include "kiln/c/text.h"
#include "kiln/format.h"

namespace kiln::c {

/// A message's arguments as the loader takes them.
class ArgumentList {
public:
    explicit ArgumentList(const KilnMessage& message);

    /// Returns false if the message has too many arguments, or one that cannot be used.
    bool is_valid() const { return is_valid_; }

    Arguments arguments() const {
        return {reinterpret_cast<const Argument*>(room_.data()), count_};
    }

private:
    bool add(const KilnArgument& argument);

    alignas(Argument) std::array<std::byte, sizeof(Argument) * KILN_MOST_ARGUMENTS> room_;
    std::size_t count_ = 0;
    bool is_valid_ = true;
};

}  // namespace kiln::c
