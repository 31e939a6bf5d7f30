#pragma once

#include <cstddef>

namespace kiln::testing {

/// How often this program has allocated so far, by `new` or by `malloc`.
std::size_t allocation_count();

}  // namespace kiln::testing
