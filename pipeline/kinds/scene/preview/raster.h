// A small renderer for thumbnails, which needs no GPU.
#pragma once

#include <array>

#include "formats/image/image.h"
#include "kiln/skinning.h"

namespace kiln::pipeline {

struct Paint {
    Color color{1, 1, 1, 1};  ///< In linear color.
    const formats::Image* texture = nullptr;
    UvMapping mapping;
};

/// Looks along -Z, without perspective, and is lit from behind the viewer's left shoulder.
class Raster {
public:
    explicit Raster(std::uint32_t side);

    /// X and Y are in pixels from the bottom left. Both faces show.
    void draw(const std::array<Vertex, 3>& corners, const Paint& paint);

    const formats::Image& image() const { return image_; }

private:
    void shade(std::size_t pixel, const Vertex& point, const Paint& paint);

    formats::Image image_;
    std::vector<float> depths_;
};

}  // namespace kiln::pipeline
