#include "formats/image/image.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/bytes/format_error.h"
#include "kiln/layout/texture.h"

namespace kiln::formats {

void check_image_size(std::uint32_t width, std::uint32_t height) {
    if (width == 0 || height == 0) {
        throw_damaged("the image has no pixels");
    }
    if (std::max(width, height) > kMaxTextureSide) {
        throw FormatError(
            fmt::format("the image is {}×{}, and a side can be at most {}; scale it down", width,
                        height, kMaxTextureSide));
    }
}

bool is_opaque(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Pixel pixel) { return pixel.alpha == 255; });
}

double srgb_to_linear(double value) {
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

double linear_to_srgb(double value) {
    return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
}

}  // namespace kiln::formats
