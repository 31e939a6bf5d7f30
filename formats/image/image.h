#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

template <class Channel>
struct Rgba {
    Channel red = 0;
    Channel green = 0;
    Channel blue = 0;
    Channel alpha = 0;

    friend bool operator==(Rgba, Rgba) = default;
};

using Pixel = Rgba<std::uint8_t>;

/// A channel is 1 where that of a `Pixel` is 255.
using FloatPixel = Rgba<float>;

/// Rows from the top down, with straight alpha.
template <class P>
struct BasicImage {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<P> pixels;

    /// Returns a view of one row. The top row is 0.
    std::span<P> row(std::size_t y) { return std::span(pixels).subspan(y * width, width); }
    std::span<const P> row(std::size_t y) const {
        return std::span(pixels).subspan(y * width, width);
    }

    /// Returns a view of all pixels as bytes.
    Bytes bytes() const { return std::as_bytes(std::span(pixels)); }
};

using Image = BasicImage<Pixel>;
using FloatImage = BasicImage<FloatPixel>;

/// No format holds a larger value than this, the largest finite half float.
inline constexpr float kLargestHalf = 65504;

/// Some of an image's rows.
template <class P>
struct BasicBand {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::span<const P> pixels;
};

using Band = BasicBand<Pixel>;
using FloatBand = BasicBand<FloatPixel>;

/// Returns a view of `height` rows from `top` on, or of fewer if the image ends before that.
template <class P>
BasicBand<P> band_of(const BasicImage<P>& image, std::uint32_t top, std::uint32_t height) {
    const std::size_t width = image.width;
    height = std::min(height, image.height - top);
    return {image.width, height, std::span(image.pixels).subspan(top * width, height * width)};
}

/// How hard an encoder tries.
enum class Quality { kDefault, kBest };

/// Throws `FormatError` for a side of 0 or over `kMaxTextureSide`.
void check_image_size(std::uint32_t width, std::uint32_t height);

/// Returns a transparent black image. It calls `check_image_size` before it allocates.
template <class P = Pixel>
BasicImage<P> make_image(std::uint32_t width, std::uint32_t height) {
    check_image_size(width, height);
    return {width, height, std::vector<P>(std::size_t{width} * height)};
}

/// Returns whether every pixel has an alpha of 255.
bool is_opaque(const Image& image);

/// Converts an sRGB value from 0 to 1 to linear color.
double srgb_to_linear(double value);

/// Converts a linear value from 0 to 1 to sRGB.
double linear_to_srgb(double value);

}  // namespace kiln::formats
