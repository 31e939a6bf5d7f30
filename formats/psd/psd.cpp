// The merged image is stored one channel after another, row by row.
#include "formats/psd/psd.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/psd/psd_facts.h"

namespace kiln::formats {
namespace {

/// Decompresses one row of Apple's PackBits.
void unpack_row(ByteReader packed, std::span<std::byte> row) {
    while (!row.empty()) {
        const std::size_t code = packed.byte();
        const bool repeats = code > 128;
        const std::size_t count = repeats ? 257 - code : (code + 1) % 129;  // 128 is a filler.
        if (count > row.size()) {
            throw_damaged("a row is too long");
        }
        if (repeats) {
            std::ranges::fill(row.first(count), packed.take(1)[0]);
        } else {
            std::ranges::copy(packed.take(count), row.begin());
        }
        row = row.subspan(count);
    }
}

class RowReader {
public:
    RowReader(ByteReader reader, const PsdFacts& facts)
        : reader_(reader), row_(std::size_t{facts.width} * facts.sample_size) {
        const std::uint32_t compression = reader_.big_endian(2);
        if (compression > 1) {
            throw FormatError(
                "this PSD is compressed in an unusual way; save it again in Photoshop");
        }
        is_packed_ = compression == 1;
        const std::size_t rows = std::size_t{facts.height} * facts.channel_count;
        sizes_ = ByteReader(reader_.take(is_packed_ ? rows * 2 : 0));
        constexpr std::size_t kBestPacking = 64;  // Two bytes repeat one 128 times.
        if (reader_.remaining() < rows * (row_.size() / (is_packed_ ? kBestPacking : 1))) {
            throw_cut_short();
        }
    }

    Bytes next() {
        if (!is_packed_) {
            return reader_.take(row_.size());
        }
        unpack_row(ByteReader(reader_.take(sizes_.big_endian(2))), row_);
        return row_;
    }

private:
    ByteReader reader_;
    ByteReader sizes_{{}};
    bool is_packed_ = false;
    Buffer row_;
};

template <class Channel>
constexpr float kFull = std::is_integral_v<Channel> ? 255 : 1;

template <class Channel>
Channel from_share(float share) {
    return static_cast<Channel>(share * kFull<Channel> + (std::is_integral_v<Channel> ? 0.5F : 0));
}

template <class Channel>
void read_channel(RowReader& rows, Channel Rgba<Channel>::* channel,
                  BasicImage<Rgba<Channel>>& image) {
    for (std::size_t y = 0; y < image.height; ++y) {
        const Bytes row = rows.next();
        const std::size_t size = row.size() / image.width;
        const std::byte* sample = row.data();
        for (Rgba<Channel>& pixel : image.row(y)) {
            // A single byte counts twice, which widens it to 16 bits.
            const int value =
                std::to_integer<int>(sample[0]) << 8 | std::to_integer<int>(sample[size - 1]);
            pixel.*channel = from_share<Channel>(static_cast<float>(value) / 65535);
            sample += size;
        }
    }
}

template <class Channel>
Rgba<Channel> from_gray_or_index(Channel value, const PsdFacts& facts) {
    const auto index =
        std::size_t{from_share<std::uint8_t>(static_cast<float>(value) / kFull<Channel>)};
    const auto look_up = [&](std::size_t channel) {
        return facts.palette.empty()
                   ? value
                   : from_share<Channel>(static_cast<float>(facts.palette[channel * 256 + index]) /
                                         255);
    };
    return {look_up(0), look_up(1), look_up(2),
            from_share<Channel>(facts.clear_index == index ? 0 : 1)};
}

/// Photoshop saves transparent pixels blended with white, so that no channel is below 1 - alpha.
/// Other programs save straight colors.
template <class Channel>
bool may_be_matted_on_white(const Rgba<Channel>& pixel) {
    constexpr float kRounding = 2.5F / 255;
    const auto darkest = static_cast<float>(std::min({pixel.red, pixel.green, pixel.blue}));
    return pixel.alpha == 0 ||
           (darkest + static_cast<float>(pixel.alpha)) / kFull<Channel> >= 1 - kRounding;
}

template <class Channel>
void remove_white_matte(Rgba<Channel>& pixel) {
    const float alpha = static_cast<float>(pixel.alpha) / kFull<Channel>;
    for (Channel* channel : {&pixel.red, &pixel.green, &pixel.blue}) {
        const float darkness = 1 - static_cast<float>(*channel) / kFull<Channel>;
        *channel = alpha > 0 ? from_share<Channel>(std::max(1 - darkness / alpha, 0.0F)) : *channel;
    }
}

}  // namespace

template <class P>
BasicImage<P> read_psd(Bytes file) {
    using Channel = decltype(P::red);
    ByteReader reader(file);
    const PsdFacts facts = read_psd_facts(reader);
    RowReader rows(reader, facts);
    BasicImage<P> image = make_image<P>(facts.width, facts.height);
    constexpr std::array kColors{&P::red, &P::green, &P::blue};
    for (const auto channel : std::span(kColors).first(facts.color_count)) {
        read_channel(rows, channel, image);
    }
    for (P& pixel : image.pixels) {
        pixel.alpha = from_share<Channel>(1);
        pixel = facts.color_count == 1 ? from_gray_or_index(pixel.red, facts) : pixel;
    }

    if (facts.has_transparency) {
        read_channel(rows, &P::alpha, image);
    }
    const bool is_transparent = std::ranges::any_of(
        image.pixels, [](const P& it) { return it.alpha != from_share<Channel>(1); });
    if (facts.saved_count > (is_transparent ? 0 : 1)) {
        throw FormatError(
            "this PSD has several saved alpha channels, or one and transparency too, so it is not "
            "clear which is meant; delete the others in the Channels panel, or add a background");
    }
    if (facts.saved_count == 1) {
        read_channel(rows, &P::alpha, image);
    } else if (is_transparent &&
               std::ranges::all_of(image.pixels, may_be_matted_on_white<Channel>)) {
        std::ranges::for_each(image.pixels, remove_white_matte<Channel>);
    }
    return image;
}

template Image read_psd<Pixel>(Bytes file);
template FloatImage read_psd<FloatPixel>(Bytes file);

}  // namespace kiln::formats
