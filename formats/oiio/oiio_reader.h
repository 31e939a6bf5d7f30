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
    bool is_floating = false;  ///< Color is then linear, and else sRGB.
    int orientation = 1;       ///< As Exif numbers the ways in which rows are stored.
};

struct OiioRequest {
    std::string path;
    ImageType type{};

    /// The reader calls this first, once it has checked the size.
    std::function<void(const OiioFacts&)> start;

    /// The reader passes this runs of pixels with straight alpha. Pixels that it never passes are
    /// transparent black.
    std::function<void(std::uint32_t left, std::uint32_t y, std::span<const FloatPixel>)> take;
};

/// Reads the image at the request's path, and calls the request's functions. Throws `FormatError`.
extern "C" void kiln_read_with_oiio(const OiioRequest& request);

}  // namespace kiln::formats
