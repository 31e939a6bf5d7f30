// Truevision TGA File Format Specification, version 2.0.
#include "formats/tga/tga.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/buffer.h"
#include "formats/bytes/byte_reader.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

enum class Content { kPalette = 1, kColor = 2, kGray = 3 };

constexpr std::uint8_t kRunLengthFlag = 8;
constexpr std::size_t kLongestPacket = 128;

struct Header {
    std::size_t id_size = 0;
    bool has_palette = false;
    Content content{};
    bool run_length = false;
    std::uint32_t first_index = 0;
    std::uint32_t palette_size = 0;
    std::uint32_t palette_bits = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t pixel_bits = 0;
    bool declares_alpha = false;
    bool from_right = false;
    bool from_top = false;
};

Header read_header(ByteReader& reader) {
    Header header;
    header.id_size = reader.byte();
    header.has_palette = reader.byte() != 0;
    const std::uint8_t type = reader.byte();
    header.content = static_cast<Content>(type & ~kRunLengthFlag);
    header.run_length = (type & kRunLengthFlag) != 0;
    header.first_index = reader.little_endian(2);
    header.palette_size = reader.little_endian(2);
    header.palette_bits = reader.byte();
    reader.skip(4);  // The place on a screen.
    header.width = reader.little_endian(2);
    header.height = reader.little_endian(2);
    header.pixel_bits = reader.byte();
    const std::uint8_t descriptor = reader.byte();
    header.declares_alpha = (descriptor & 0x0f) != 0;
    header.from_right = (descriptor & 0x10) != 0;
    header.from_top = (descriptor & 0x20) != 0;
    if ((descriptor & 0xc0) != 0) {
        throw FormatError("this TGA has interleaved rows; save it again without that option");
    }
    return header;
}

std::size_t size_of(std::uint32_t bits) { return (bits + 7) / 8; }

void check_depth(Content content, std::uint32_t bits) {
    const bool fits_color = bits == 15 || bits == 16 || bits == 24 || bits == 32;
    if (!(content == Content::kColor ? fits_color : bits == 8 || bits == 16)) {
        throw_damaged(fmt::format("this kind of TGA cannot have {} bits a pixel", bits));
    }
}

std::uint8_t widen_5_bits(std::uint32_t value) {
    return static_cast<std::uint8_t>(((value & 31) * 255 + 15) / 31);
}

Pixel decode_color(const std::uint8_t* stored, std::uint32_t bits) {
    if (bits > 16) {
        return {stored[2], stored[1], stored[0], bits == 32 ? stored[3] : std::uint8_t{255}};
    }
    const std::uint32_t value = stored[0] | stored[1] << 8;
    const bool solid = bits == 15 || (value & 0x8000) != 0;
    return {widen_5_bits(value >> 10), widen_5_bits(value >> 5), widen_5_bits(value),
            static_cast<std::uint8_t>(solid ? 255 : 0)};
}

class PixelDecoder {
public:
    /// Reads the palette, which a file may hold without using it.
    PixelDecoder(const Header& header, ByteReader& reader) : header_(header) {
        const std::size_t count = header.has_palette ? header.palette_size : 0;
        const Bytes stored = reader.take(count * size_of(header.palette_bits));
        if (header.content == Content::kPalette) {
            check_depth(Content::kColor, header.palette_bits);
            palette_.resize(count);
            decode_colors(stored, header.palette_bits, palette_);
        }
    }

    void read(ByteReader& reader, std::span<Pixel> pixels) const {
        const std::size_t size = size_of(header_.pixel_bits);
        const Bytes stored = reader.take(pixels.size() * size);
        if (header_.content == Content::kColor) {
            decode_colors(stored, header_.pixel_bits, pixels);
            return;
        }
        const auto* next = reinterpret_cast<const std::uint8_t*>(stored.data());
        for (Pixel& pixel : pixels) {
            if (header_.content == Content::kGray) {
                pixel = {next[0], next[0], next[0], size == 2 ? next[1] : std::uint8_t{255}};
            } else {
                pixel = look_up(size == 2 ? next[0] | next[1] << 8 : next[0]);
            }
            next += size;
        }
    }

private:
    static void decode_colors(Bytes stored, std::uint32_t bits, std::span<Pixel> pixels) {
        const auto* next = reinterpret_cast<const std::uint8_t*>(stored.data());
        for (Pixel& pixel : pixels) {
            pixel = decode_color(next, bits);
            next += size_of(bits);
        }
    }

    Pixel look_up(std::uint32_t index) const {
        if (index < header_.first_index || index - header_.first_index >= palette_.size()) {
            throw_damaged(fmt::format("its palette has no color {}", index));
        }
        return palette_[index - header_.first_index];
    }

    Header header_;
    std::vector<Pixel> palette_;
};

/// Packets may cross the ends of rows.
void read_packets(ByteReader& reader, const PixelDecoder& decoder, std::span<Pixel> pixels) {
    while (!pixels.empty()) {
        const std::uint8_t packet = reader.byte();
        const auto run = pixels.first(std::min<std::size_t>((packet & 0x7f) + 1, pixels.size()));
        if ((packet & 0x80) != 0) {
            decoder.read(reader, run.first(1));
            std::fill(run.begin() + 1, run.end(), run.front());
        } else {
            decoder.read(reader, run);
        }
        pixels = pixels.subspan(run.size());
    }
}

/// Refuses a short file before the memory for its pixels is taken.
void check_length(const Header& header, std::size_t remaining) {
    const std::size_t count = std::size_t{header.width} * header.height;
    const std::size_t size = size_of(header.pixel_bits);
    if (remaining < (header.run_length ? count / kLongestPacket * (size + 1) : count * size)) {
        throw_cut_short();
    }
}

void turn_upright(Image& image, const Header& header) {
    for (std::size_t y = 0; header.from_right && y < image.height; ++y) {
        std::ranges::reverse(image.row(y));
    }
    for (std::size_t y = 0; !header.from_top && y < image.height / 2; ++y) {
        std::ranges::swap_ranges(image.row(y), image.row(image.height - 1 - y));
    }
}

/// Returns whether the "attributes type" in a version 2 file's extension area says premultiplied
/// alpha.
bool is_premultiplied(Bytes file) {
    constexpr std::string_view kSignature("TRUEVISION-XFILE.\0", 18);
    constexpr std::size_t kFooterSize = 26;
    constexpr std::size_t kAttributesTypeOffset = 494;
    if (file.size() < kFooterSize || !text_of(file).ends_with(kSignature)) {
        return false;
    }
    const std::size_t extension = ByteReader(file.last(kFooterSize)).little_endian(4);
    const std::size_t place = extension + kAttributesTypeOffset;
    return extension != 0 && place < file.size() && file[place] == std::byte{4};
}

void divide_by_alpha(Pixel& pixel) {
    for (std::uint8_t* channel : {&pixel.red, &pixel.green, &pixel.blue}) {
        const int straight = (*channel * 255 + pixel.alpha / 2) / std::max<int>(pixel.alpha, 1);
        *channel = static_cast<std::uint8_t>(std::min(straight, 255));
    }
}

/// Writers often declare alpha wrongly, so any that varies is kept.
void settle_alpha(Image& image, const Header& header, Bytes file) {
    const auto is_clear = [](Pixel pixel) { return pixel.alpha == 0; };
    if (!header.declares_alpha && std::ranges::all_of(image.pixels, is_clear)) {
        for (Pixel& pixel : image.pixels) {
            pixel.alpha = 255;
        }
    } else if (is_premultiplied(file)) {
        std::ranges::for_each(image.pixels, divide_by_alpha);
    }
}

}  // namespace

bool may_be_tga(Bytes file) {
    if (file.size() < 3) {
        return false;
    }
    const int content = std::to_integer<int>(file[2]) & ~kRunLengthFlag;
    return file[1] <= std::byte{1} && content >= 1 && content <= 3;
}

Image read_tga(Bytes file) {
    if (!may_be_tga(file)) {
        throw_damaged("it does not start as a TGA does");
    }
    ByteReader reader(file);
    const Header header = read_header(reader);
    check_image_size(header.width, header.height);
    check_depth(header.content, header.pixel_bits);
    reader.skip(header.id_size);
    const PixelDecoder decoder(header, reader);
    check_length(header, reader.remaining());

    Image image = make_image(header.width, header.height);
    if (header.run_length) {
        read_packets(reader, decoder, image.pixels);
    } else {
        decoder.read(reader, image.pixels);
    }
    turn_upright(image, header);
    settle_alpha(image, header, file);
    return image;
}

}  // namespace kiln::formats
