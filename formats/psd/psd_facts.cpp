// Adobe Photoshop File Formats Specification: the header, the image resources, the layer count.
#include "formats/psd/psd_facts.h"

#include <algorithm>
#include <map>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/image/image.h"

namespace kiln::formats {
namespace {

enum class ColorMode : std::uint32_t { kGray = 1, kIndexed = 2, kRgb = 3 };
enum Resource : std::uint32_t { kClearIndex = 1047, kVersionInfo = 1057, kDisplayInfo = 1077 };

using Resources = std::map<std::uint32_t, Bytes>;

Bytes take_section(ByteReader& reader) { return reader.take(reader.big_endian(4)); }

Resources read_resources(ByteReader reader) {
    Resources resources;
    while (reader.remaining() > 0) {
        reader.skip(4);  // "8BIM"
        const std::uint32_t id = reader.big_endian(2);
        reader.skip(reader.byte() | 1);  // The name, padded with its length to an even size.
        resources[id] = take_section(reader);
        reader.skip(std::min(resources[id].size() % 2, reader.remaining()));
    }
    return resources;
}

/// After a version, each extra channel has 13 bytes, of which the last tells its kind.
std::uint32_t count_spot_colors(Bytes display_info) {
    std::uint32_t count = 0;
    for (std::size_t at = 4 + 12; at < display_info.size(); at += 13) {
        count += display_info[at] == std::byte{2} ? 1 : 0;
    }
    return count;
}

/// A negative layer count says that the first extra channel is the image's transparency. A file
/// of 16 bits has its layers, or a mark that says the same, among the blocks that follow.
bool has_transparency(ByteReader reader) {
    const auto is_negative = [](Bytes layers) {
        return !layers.empty() && layers[0] >= std::byte{0x80};
    };
    if (reader.remaining() == 0) {
        return false;
    }
    bool found = is_negative(take_section(reader));
    if (reader.remaining() >= 4) {
        take_section(reader);  // The global mask.
    }
    while (!found && reader.remaining() >= 12 && text_of(reader.take(4)) == "8BIM") {
        const std::string_view key = text_of(reader.take(4));
        const Bytes block = take_section(reader);
        found = key == "Mtrn" || key == "Mt16" || (key == "Lr16" && is_negative(block));
        reader.skip(std::min((4 - block.size() % 4) % 4, reader.remaining()));
    }
    return found;
}

ColorMode read_header(ByteReader& reader, PsdFacts& facts) {
    reader.skip(4);
    if (reader.big_endian(2) != 1) {
        throw FormatError("this is a large Photoshop document (PSB); save it as PSD or PNG");
    }
    reader.skip(6);
    facts.channel_count = reader.big_endian(2);
    facts.height = reader.big_endian(4);
    facts.width = reader.big_endian(4);
    check_image_size(facts.width, facts.height);
    const std::uint32_t depth = reader.big_endian(2);
    const auto mode = static_cast<ColorMode>(reader.big_endian(2));
    if (mode < ColorMode::kGray || mode > ColorMode::kRgb || (depth != 8 && depth != 16)) {
        throw FormatError(
            "this PSD's color mode is not supported; under Image > Mode choose RGB Color, and 8 "
            "or 16 Bits/Channel");
    }
    facts.sample_size = depth / 8;
    facts.color_count = mode == ColorMode::kRgb ? 3 : 1;
    if (facts.channel_count < facts.color_count) {
        throw_damaged("it has too few channels");
    }
    return mode;
}

}  // namespace

PsdFacts read_psd_facts(ByteReader& reader) {
    PsdFacts facts;
    const ColorMode mode = read_header(reader, facts);
    const Bytes color_data = take_section(reader);
    Resources resources = read_resources(ByteReader(take_section(reader)));
    if (const Bytes version = resources[kVersionInfo];
        version.size() > 4 && version[4] == std::byte{0}) {
        throw FormatError(
            "this PSD holds only its layers; save it again with Maximize Compatibility ticked");
    }
    if (mode == ColorMode::kIndexed) {
        facts.palette = ByteReader(color_data).take(std::size_t{3} * 256);
        if (resources.contains(kClearIndex)) {
            facts.clear_index = ByteReader(resources[kClearIndex]).big_endian(2);
        }
    }
    const std::uint32_t extra = facts.channel_count - facts.color_count;
    facts.has_transparency = has_transparency(ByteReader(take_section(reader))) && extra > 0;
    const std::uint32_t others =
        count_spot_colors(resources[kDisplayInfo]) + (facts.has_transparency ? 1 : 0);
    facts.saved_count = extra - std::min(others, extra);
    return facts;
}

}  // namespace kiln::formats
