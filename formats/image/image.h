#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

struct Pixel {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 0;

    friend bool operator==(Pixel, Pixel) = default;
};

/// Rows from the top down, with straight alpha.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::vector<Pixel> pixels;

    std::span<Pixel> row(std::size_t y) { return std::span(pixels).subspan(y * width, width); }
    std::span<const Pixel> row(std::size_t y) const {
        return std::span(pixels).subspan(y * width, width);
    }
    Bytes bytes() const { return std::as_bytes(std::span(pixels)); }
};

/// Throws `FormatError` for a side of 0 or over `kMaxTextureSide`.
void check_image_size(std::uint32_t width, std::uint32_t height);

/// Transparent black. The size is checked before anything is allocated.
Image make_image(std::uint32_t width, std::uint32_t height);

bool is_opaque(const Image& image);

/// The sRGB curve, for values from 0 to 1.
double srgb_to_linear(double value);
double linear_to_srgb(double value);

}  // namespace kiln::formats
