#pragma once

#include <algorithm>
#include <cstdint>

#include "pipeline/os/parallel.h"

namespace kiln::pipeline {

/// Calls `work(top, end)` for bands of an image's rows, each a multiple of `step` high and small
/// enough for the processor's cache. Only a large image is worth more threads than one.
template <class Work>
void for_each_band(std::uint32_t width, std::uint32_t height, std::uint32_t step, int threads,
                   const Work& work) {
    constexpr std::uint32_t kBandPixels = 1 << 15;
    const std::uint32_t rows = std::max(kBandPixels / width / step, 1U) * step;
    const std::uint32_t count = (height + rows - 1) / rows;
    os::parallel_for(count, std::min(threads, static_cast<int>(count / 2) + 1),
                     [&](std::size_t band) {
                         const auto top = static_cast<std::uint32_t>(band) * rows;
                         work(top, std::min(top + rows, height));
                     });
}

}  // namespace kiln::pipeline
