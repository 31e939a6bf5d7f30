#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kiln/layout/clip.h"

namespace kiln::pipeline {

/// A curve as the levels that kiln/layout/clip.h describes.
struct LeveledCurve {
    std::uint16_t slot = 0;
    float least = 0;
    float step = 0;
    std::vector<layout::LevelWidths> widths;  ///< For each block, the bits that its levels need.
    std::vector<std::int32_t> numbers;        ///< For each block, each level's in turn.
};

/// Rounds a curve's values, which are not all equal, to steps of at most `step`. A step that is
/// finer than a float's precision is widened.
LeveledCurve level_curve(std::span<const float> values, float step, std::uint16_t slot);

/// The arrays of a `layout::ClipBatch` that hold its curves.
struct PackedCurves {
    std::vector<layout::CurveGroup> groups;
    std::vector<layout::CurveBlock> blocks;
    std::vector<layout::LevelWidths> widths;
    std::vector<layout::LaneWords> words;
};

/// Groups the curves that need similar bit widths, and packs their bits.
PackedCurves pack_curves(std::span<const LeveledCurve> curves, std::uint32_t intervals);

}  // namespace kiln::pipeline
