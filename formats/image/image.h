#pragma once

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

/// What a byte calls 255 is 1 here.
using FloatPixel = Rgba<float>;

/// Rows from the top down, with straight alpha.
template <class P>
struct Picture {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<P> pixels;

    std::span<P> row(std::size_t y) { return std::span(pixels).subspan(y * width, width); }
    std::span<const P> row(std::size_t y) const {
        return std::span(pixels).subspan(y * width, width);
    }
    Bytes bytes() const { return std::as_bytes(std::span(pixels)); }
};

using Image = Picture<Pixel>;
using FloatImage = Picture<FloatPixel>;

/// Some of a picture's rows.
struct Band {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::span<const Pixel> pixels;
};

/// Ends with the picture.
Band band_of(const Image& image, std::uint32_t top, std::uint32_t height);

/// How hard an encoder tries.
enum class Quality { kDefault, kBest };

/// Throws `FormatError` for a side of 0 or over `kMaxTextureSide`.
void check_image_size(std::uint32_t width, std::uint32_t height);

/// Transparent black. The size is checked before anything is allocated.
template <class P = Pixel>
Picture<P> make_image(std::uint32_t width, std::uint32_t height) {
    check_image_size(width, height);
    return {width, height, std::vector<P>(std::size_t{width} * height)};
}

bool is_opaque(const Image& image);

/// The sRGB curve, for values from 0 to 1.
double srgb_to_linear(double value);
double linear_to_srgb(double value);

}  // namespace kiln::formats
