#pragma once

#include <string_view>

#include "simulation/content.h"
#include "simulation/fixed_list.h"

namespace demo {

struct PlaceName {
    FixedList<char, 12> letters;

    /// Returns a view of the letters.
    std::string_view text() const { return {letters.begin(), letters.size()}; }
};

/// Returns the name of the valley's clearing with this index. No name is stored: each follows from
/// three 16-bit words, of which every next is the sum of the three before it, as Elite named its
/// planets.
PlaceName name_of_place(std::size_t index, const Content& content);

}  // namespace demo
