#include "formats/image/image_type.h"

#include <array>
#include <string_view>

#include "formats/bytes/buffer.h"

namespace kiln::formats {
namespace {

using namespace std::string_view_literals;

struct Signature {
    std::string_view start;
    ImageType type;
};

// None of these can start a TGA, whose second byte is 0 or 1.
constexpr std::array kSignatures{
    Signature{"\x89PNG", ImageType::kPng},
    Signature{"FOR4", ImageType::kMayaIff},
    Signature{"FORM", ImageType::kAmigaIff},
    Signature{"8BPS", ImageType::kPsd},
    Signature{"\x53\x80\xf6\x34", ImageType::kPic},
    Signature{"\xff\xd8\xff", ImageType::kJpeg},
    Signature{"II*\0"sv, ImageType::kTiff},
    Signature{"MM\0*"sv, ImageType::kTiff},
    Signature{"\x76\x2f\x31\x01", ImageType::kExr},
    Signature{"#?", ImageType::kHdr},
    Signature{"BM", ImageType::kBmp},
};

}  // namespace

ImageType image_type(Bytes file) {
    for (const Signature& signature : kSignatures) {
        if (text_of(file).starts_with(signature.start)) {
            return signature.type;
        }
    }
    return ImageType::kUnknown;
}

}  // namespace kiln::formats
