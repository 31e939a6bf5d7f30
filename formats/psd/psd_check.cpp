// Adobe Photoshop File Formats Specification: the header, the image resources, the layer count.
#include "formats/psd/psd_check.h"

#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

enum class ColorMode : std::uint32_t { kGrey = 1, kIndexed = 2, kRgb = 3 };

constexpr std::uint32_t kVersionInfoResource = 1057;

ByteReader take_section(ByteReader& reader) {
    const std::uint32_t size = reader.big_endian(4);
    return ByteReader(reader.take(size));
}

bool has_merged_picture(ByteReader resources) {
    while (resources.remaining() > 0) {
        resources.skip(4);  // "8BIM"
        const std::uint32_t id = resources.big_endian(2);
        resources.skip(resources.byte() | 1);  // The name, padded with its length to an even size.
        ByteReader data = take_section(resources);
        if (id == kVersionInfoResource) {
            data.skip(4);
            return data.byte() != 0;
        }
        resources.skip(data.remaining() % 2);
    }
    return true;
}

/// A negative layer count says that the first extra channel is the picture's transparency.
bool has_transparency(ByteReader layers_and_masks) {
    if (layers_and_masks.remaining() == 0) {
        return false;
    }
    ByteReader layers = take_section(layers_and_masks);
    return layers.remaining() > 0 && layers.big_endian(2) >= 0x8000;
}

}  // namespace

void check_psd_is_readable(Bytes file) {
    ByteReader reader(file);
    reader.skip(4);
    if (reader.big_endian(2) != 1) {
        throw FormatError("this is a large Photoshop document (PSB); save it as PSD or PNG");
    }
    reader.skip(6);
    const std::uint32_t channels = reader.big_endian(2);
    reader.skip(8);
    const std::uint32_t depth = reader.big_endian(2);
    const auto mode = static_cast<ColorMode>(reader.big_endian(2));
    take_section(reader);  // The palette.

    if (mode < ColorMode::kGrey || mode > ColorMode::kRgb || (depth != 8 && depth != 16)) {
        throw FormatError(
            "this PSD's colour mode is not supported; under Image > Mode choose RGB Color and "
            "8 Bits/Channel");
    }
    if (!has_merged_picture(take_section(reader))) {
        throw FormatError(
            "this PSD holds only its layers; save it again with Maximize Compatibility ticked");
    }
    const bool plain_transparency =
        mode == ColorMode::kRgb && depth == 8 && has_transparency(take_section(reader));
    const std::uint32_t readable = (mode == ColorMode::kRgb ? 3 : 1) + (plain_transparency ? 1 : 0);
    if (channels > readable) {
        throw FormatError(
            "this PSD has a saved alpha channel, or transparency in a grey or 16-bit picture, "
            "which would be lost; save it as PNG or TGA");
    }
}

}  // namespace kiln::formats
