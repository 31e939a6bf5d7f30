// The interface of the module `kiln-oiio.so`. Include it for the types, and find the function by
// its name at run time.
#pragma once

#include <string>

#include "formats/image/image.h"
#include "formats/image/image_type.h"

namespace kiln::formats {

struct OiioRequest {
    std::string path;
    ImageType type = ImageType::kUnknown;
    bool is_color = true;  ///< Floating-point colour is linear, and comes out as sRGB.
};

/// Throws `FormatError`.
extern "C" void kiln_read_with_oiio(const OiioRequest& request, Image& image);

}  // namespace kiln::formats
