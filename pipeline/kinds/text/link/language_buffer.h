#pragma once

#include <vector>

#include "pipeline/link/link_view.h"

namespace kiln::pipeline {

/// Returns the size that the project pins, or else that of its largest table of strings, rounded
/// up.
std::uint64_t language_buffer_size(const Settings& settings, std::uint64_t largest);

/// Reports each language that is larger than the pinned size, together with the base's table
/// if there is one. It reads sizes.
std::vector<Diagnostic> check_language_sizes(const LinkView& view);

}  // namespace kiln::pipeline
