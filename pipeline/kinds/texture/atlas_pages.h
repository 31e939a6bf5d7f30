#pragma once

#include "pipeline/kinds/texture/texture_settings.h"

namespace kiln::pipeline {

struct AtlasPlace {
    std::size_t page = 0;
    std::uint32_t x = 0;
    std::uint32_t y = 0;
};

struct AtlasPages {
    std::vector<formats::Image> images;
    std::vector<AtlasPlace> places;
};

/// Returns the longest side of a page, in whole blocks.
std::uint32_t page_side(const TextureSettings& settings);

/// Packs the images into pages. Each gets cells of its own, so that no compressed block holds parts
/// of two. No image may be longer than `most_side`.
AtlasPages arrange_pages(const std::vector<formats::Image>& images, std::uint32_t most_side,
                         std::uint32_t cell);

}  // namespace kiln::pipeline
