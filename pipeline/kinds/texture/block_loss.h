// Measures what block compression and scaling would do to an image, on a sample of its blocks.
#pragma once

#include <cstddef>

#include "formats/image/image.h"
#include "formats/pixels/pixels.h"

namespace kiln::pipeline {

/// Returns some of an image's 4×4 blocks, one below the other. They are spread evenly over the
/// image, are not all clear, and number `most` unless it has fewer. The result may have no pixels.
formats::Image sample_blocks(const formats::Image& image, std::size_t most);

/// Returns whether the image has as few colors as pixel art. A large image with many of them must
/// also have runs of one color.
bool has_few_colors(const formats::Image& image, bool is_small);

/// Returns the share of the visible pixels that differ greatly from their left neighbor, at the
/// edge of an area of one color.
double share_of_hard_edges(const formats::Image& blocks);

/// Returns whether clear rows or columns divide the image into three parts or more, as they do a
/// sheet of sprites or tiles.
bool has_separate_parts(const formats::Image& image);

/// What a block format does to the visible pixels. An error is the largest of a pixel's channels,
/// in 255ths, where that of color is weighted by alpha.
struct BlockLoss {
    int worst = 0;

    /// The share of the pixels that are off by more than `kVisibleError`.
    double visible_share = 0;

    /// The share of the pixels that lie in an area of one color, where nothing hides an error, and
    /// are off by more than half of that.
    double flat_share = 0;
};

inline constexpr int kVisibleError = 16;

/// Encodes and decodes a result of `sample_blocks`. The format must have blocks of 4×4.
BlockLoss measure_loss(const formats::Image& blocks, const formats::Encoding& encoding);

}  // namespace kiln::pipeline
