#include "pipeline/texture/image_file.h"

#include "formats/bytes/format_error.h"
#include "formats/oiio/oiio_reader.h"
#include "formats/pic/pic.h"
#include "formats/png/png.h"
#include "formats/psd/psd_check.h"
#include "formats/tga/tga.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/os/program.h"

namespace kiln::pipeline {
namespace {

using formats::Image;
using formats::ImageType;

/// It reads the very bytes that were hashed, and not the source's file again.
Image read_with_oiio(Bytes file, ImageType type, TextureUsage usage) {
    static auto* const kRead = reinterpret_cast<decltype(&formats::kiln_read_with_oiio)>(
        os::load_function(os::beside_own_program("kiln-oiio.so"), "kiln_read_with_oiio"));
    const os::MemoryFile copy(file);
    Image image;
    kRead({copy.path(), type, usage == TextureUsage::kColor}, image);
    return image;
}

}  // namespace

Image read_image(Bytes file, TextureUsage usage) {
    const ImageType type = formats::image_type(file);
    switch (type) {
        case ImageType::kPng: return formats::read_png(file);
        case ImageType::kPic: return formats::read_pic(file);
        case ImageType::kPsd:
            formats::check_psd_is_readable(file);
            return read_with_oiio(file, type, usage);
        case ImageType::kAmigaIff:
            throw formats::FormatError(
                "this is an Amiga IFF (ILBM), not a Maya IFF; save it as PNG or TGA");
        case ImageType::kUnknown:
            if (!formats::may_be_tga(file)) {
                throw formats::FormatError(
                    "this is not a picture in any format that Kiln reads; save it as PNG or TGA");
            }
            return formats::read_tga(file);
        default: return read_with_oiio(file, type, usage);
    }
}

}  // namespace kiln::pipeline
