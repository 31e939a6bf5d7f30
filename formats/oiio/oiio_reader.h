// The interface of the module `kiln-oiio.so`. Include it for the types, and find the function by
// its name at run time.
#pragma once

#include <functional>
#include <string>

#include "formats/image/image.h"
#include "formats/image/image_type.h"

namespace kiln::formats {

struct OiioFacts {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    bool is_floating = false;  ///< Colour is then linear light, and else sRGB.
    int orientation = 1;       ///< As Exif numbers the ways in which rows are stored.
};

struct OiioRequest {
    std::string path;
    ImageType type{};

    /// Is called first, once the size has been checked.
    std::function<void(const OiioFacts&)> start;

    /// Gets runs of pixels with straight alpha. Those that it never gets are transparent black.
    std::function<void(std::uint32_t left, std::uint32_t y, std::span<const FloatPixel>)> take;
};

/// Throws `FormatError`.
extern "C" void kiln_read_with_oiio(const OiioRequest& request);

}  // namespace kiln::formats
