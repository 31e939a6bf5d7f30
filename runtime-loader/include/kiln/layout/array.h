// The files in this folder are the one definition of every packed byte; the build's writers use
// them too. No struct here has hidden padding. docs/pack-format.md explains how they fit together.
#pragma once

#include <cstdint>

namespace kiln::layout {

/// `count` items that start `offset` bytes after the start of their entry.
template <class T>
struct Array {
    std::uint32_t offset = 0;
    std::uint32_t count = 0;
};

/// UTF-8, with no terminator.
using Text = Array<char>;

}  // namespace kiln::layout
