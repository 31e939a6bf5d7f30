#include "formats/image/image_type.h"

#include <array>
#include <string_view>

#include "formats/bytes/buffer.h"
#include "formats/bytes/byte_reader.h"
#include "formats/image/image.h"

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
    Signature{"II+\0"sv, ImageType::kTiff},
    Signature{"MM\0+"sv, ImageType::kTiff},
    Signature{"\x76\x2f\x31\x01", ImageType::kExr},
    Signature{"#?", ImageType::kHdr},
    Signature{"BM", ImageType::kBmp},
    Signature{"DDS ", ImageType::kDds},
    Signature{"\xabKTX 11", ImageType::kKtx1},
    Signature{"\xabKTX 20", ImageType::kKtx2},
    Signature{"RIFF", ImageType::kWebp},
};

}  // namespace

ImageType image_type(Bytes file) {
    for (const Signature& signature : kSignatures) {
        if (text_of(file).starts_with(signature.start)) {
            return signature.type;
        }
    }
    return ImageType::kTgaOrUnknown;
}

std::size_t stated_pixel_count(Bytes file, ImageType type) {
    const auto number_at = [&](std::size_t offset, std::size_t size) {
        ByteReader reader(file);
        reader.skip(offset);
        return type == ImageType::kTgaOrUnknown ? reader.little_endian(size)
                                                : reader.big_endian(size);
    };
    const auto count = [](std::uint32_t width, std::uint32_t height) {
        check_image_size(width, height);
        return std::size_t{width} * height;
    };
    switch (type) {
        case ImageType::kPic: return count(number_at(92, 2), number_at(94, 2));
        case ImageType::kPng: return count(number_at(16, 4), number_at(20, 4));
        case ImageType::kPsd: return count(number_at(18, 4), number_at(14, 4));
        default: return count(number_at(12, 2), number_at(14, 2));
    }
}

}  // namespace kiln::formats
