#pragma once

#include <cstdint>
#include <string>

#include "kiln/manifest.h"
#include "kiln/pack_set.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

inline constexpr const char* kHeaderFile = "kiln_assets.h";

/// The header that gives a game in C++ or C its ids and the sizes of its buffers.
std::string make_header(const Manifest& manifest, const PackSet& packs, const Options& sections);

/// The size that the project pins, or else its largest table of strings, rounded up.
std::uint64_t language_buffer_size(const Options& sections, std::uint64_t largest);

/// The next of four sizes for each doubling, and at least `least`, which is a power of two.
std::uint64_t round_up_size(std::uint64_t size, std::uint64_t least);

}  // namespace kiln::pipeline
