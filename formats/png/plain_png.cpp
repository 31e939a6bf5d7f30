#include "formats/png/plain_png.h"

#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "formats/bytes/buffer.h"
#include "formats/bytes/byte_reader.h"
#include "formats/deflate/deflate.h"
#include "formats/image/lanes.h"

namespace kiln::formats {
namespace {

/// The compressed pixels are copied into one piece, which a larger file would not be worth.
constexpr std::size_t kLargestPlainFile = std::size_t{256} << 20;

struct PngChunk {
    std::string_view name;
    Bytes data;
};

/// Returns nothing if the chunk is cut off, or has a checksum mismatch.
std::optional<PngChunk> take_chunk(ByteReader& reader) {
    constexpr std::size_t kFraming = 12;
    if (reader.remaining() < kFraming) {
        return {};
    }
    const std::size_t size = reader.big_endian(4);
    if (size > reader.remaining() + 4 - kFraming) {
        return {};
    }
    const Bytes checked = reader.take(4 + size);
    if (reader.big_endian(4) != libdeflate_crc32(0, checked.data(), checked.size())) {
        return {};
    }
    return PngChunk{text_of(checked.first(4)), checked.subspan(4)};
}

struct PlainHeader {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t channels = 0;

    /// Each row starts with a byte that names its filter.
    std::size_t row_size() const { return 1 + width * channels; }
};

std::optional<PlainHeader> take_header(ByteReader& reader) {
    using namespace std::string_view_literals;
    const std::optional<PngChunk> chunk = take_chunk(reader);
    if (!chunk || chunk->name != "IHDR" || chunk->data.size() != 13) {
        return {};
    }
    ByteReader fields(chunk->data);
    const std::uint32_t width = fields.big_endian(4);
    const std::uint32_t height = fields.big_endian(4);
    // These are the depth, the color type, the compression, the filtering and the interlacing.
    const std::string_view form = text_of(fields.take(5));
    const bool has_alpha = form == "\x08\x06\0\0\0"sv;
    if ((!has_alpha && form != "\x08\x02\0\0\0"sv) || width == 0 || height == 0) {
        return {};
    }
    return PlainHeader{width, height, has_alpha ? 4U : 3U};
}

/// A chunk whose name starts in lower case may be skipped. Of those, only tRNS changes the pixels.
bool has_no_effect(const PngChunk& chunk) {
    return chunk.name[0] >= 'a' && chunk.name[0] <= 'z' && chunk.name != "tRNS";
}

std::optional<Buffer> take_compressed_pixels(ByteReader& reader) {
    Buffer compressed;
    compressed.reserve(reader.remaining());
    while (const std::optional<PngChunk> chunk = take_chunk(reader)) {
        if (chunk->name == "IEND") {
            return compressed;
        }
        if (chunk->name == "IDAT") {
            append(compressed, chunk->data);
        } else if (!has_no_effect(*chunk)) {
            break;
        }
    }
    return {};
}

/// A pixel's channels are the first four numbers. The others fill a register.
using Channels = Lanes<std::int16_t, 8>;

/// A compiler widens or narrows only a whole register of bytes in one instruction. So this many are
/// read for each pixel, and all but the first four are then ignored.
constexpr std::size_t kBytesRead = 16;

Channels load_channels(const void* pixel) {
    Lanes<std::uint8_t, kBytesRead> bytes;
    std::memcpy(&bytes, pixel, sizeof bytes);
    const auto wide = lanes_cast<std::int16_t>(bytes);
    Channels channels;
    std::memcpy(&channels, &wide, sizeof channels);
    return channels;
}

std::uint32_t to_word(const Channels& channels) {
    const auto wide =
        std::bit_cast<Lanes<std::int16_t, kBytesRead>>(std::array{channels, channels});
    return std::bit_cast<Lanes<std::uint32_t>>(lanes_cast<std::uint8_t>(wide))[0];
}

Channels low_bytes(const Channels& channels) {
    return each_lane([](std::int16_t it) -> std::int16_t { return it & 0xff; }, channels);
}

Channels mean(const Channels& left, const Channels& above) {
    return each_lane([](std::int16_t sum) -> std::int16_t { return sum >> 1; }, left + above);
}

/// Returns whichever of the three is nearest to `left + above - corner`. That is the corner only
/// where it lies in the middle third between the others, and else the one that is farther from it.
Channels paeth(const Channels& left, const Channels& above, const Channels& corner) {
    const auto choose = [](auto pivot, auto less, auto middle, auto more) {
        const auto unless_more = more > pivot ? middle : less;
        return pivot > less ? unless_more : more;
    };
    const Channels pivot = corner * 3 - above - left;
    return each_lane(choose, pivot, lesser(left, above), corner, greater(left, above));
}

/// `stored` may overlap `row`, if each stored pixel ends no earlier than its place in the row.
template <class Predict>
HWY_FLATTEN void unfilter_row(const std::byte* stored, std::size_t channels, const Pixel* above,
                              std::span<Pixel> row, const Predict& predict) {
    const std::uint32_t alpha = channels == 3 ? 0xff000000 : 0;
    Channels left{};
    Channels corner{};
    for (std::size_t x = 0; x < row.size(); ++x) {
        const Channels up = load_channels(&above[x]);
        left = low_bytes(load_channels(&stored[x * channels]) + predict(left, up, corner));
        corner = up;
        const std::uint32_t word = to_word(left) | alpha;
        std::memcpy(static_cast<void*>(&row[x]), &word, sizeof word);
    }
}

/// Returns false if a row names no filter.
bool unfilter(Bytes stored, const PlainHeader& header, Image& image) {
    const std::vector<Pixel> black(image.width + kBytesRead / sizeof(Pixel));
    for (std::size_t y = 0; y < image.height; ++y) {
        const Bytes line = stored.subspan(y * header.row_size());
        const auto undo = [&](const auto& predict) {
            unfilter_row(&line[1], header.channels, y == 0 ? black.data() : image.row(y - 1).data(),
                         image.row(y), predict);
        };
        switch (std::to_integer<int>(line[0])) {
            case 0: undo([](Channels, Channels, Channels) { return Channels{}; }); break;
            case 1: undo([](Channels left, Channels, Channels) { return left; }); break;
            case 2: undo([](Channels, Channels up, Channels) { return up; }); break;
            case 3:
                undo([](Channels left, Channels up, Channels) { return mean(left, up); });
                break;
            case 4: undo([](auto... neighbors) { return paeth(neighbors...); }); break;
            default: return false;
        }
    }
    return true;
}

}  // namespace

std::optional<Image> read_plain_png(Bytes file) {
    constexpr std::string_view kSignature = "\x89PNG\r\n\x1a\n";
    if (!text_of(file).starts_with(kSignature) || file.size() > kLargestPlainFile) {
        return {};
    }
    ByteReader reader(file.subspan(kSignature.size()));
    const std::optional<PlainHeader> header = take_header(reader);
    const std::optional<Buffer> compressed = header ? take_compressed_pixels(reader) : std::nullopt;
    if (!header || !compressed) {
        return {};
    }
    check_image_size(header->width, header->height);
    if (header->row_size() * header->height / kBestDeflateRatio > compressed->size()) {
        return {};
    }

    // The rows are inflated into the end of the image's own memory, and unfiltered toward its
    // start. The spare pixels hold the filters' bytes, and what is read past the last pixel.
    const std::size_t count = std::size_t{header->width} * header->height;
    const std::size_t spare = (header->height + kBytesRead) / sizeof(Pixel) + 1;
    Image image{header->width, header->height, std::vector<Pixel>(count + spare)};
    const std::size_t size = header->row_size() * header->height;
    const std::span<std::byte> stored =
        std::as_writable_bytes(std::span(image.pixels)).last(size + kBytesRead);
    if (!inflate_exactly(*compressed, stored.first(size)) || !unfilter(stored, *header, image)) {
        return {};
    }
    image.pixels.resize(count);
    return image;
}

}  // namespace kiln::formats
