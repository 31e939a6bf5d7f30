// Each texel averages the area that it covers, with edges softened over half a texel: in halving,
// the shares are 1, 7, 7 and 1 sixteenths. That flickers less than a box, and having no negative
// share it cannot ring. Levels are made from one another in floating point, so that rounding does
// not add up.
#include "pipeline/kinds/texture/mips.h"

#include <cmath>
#include <memory>
#include <utility>

#include "kiln/texture.h"
#include "pipeline/kinds/texture/bands.h"
#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;

/// Not quite 0 for a clear pixel, so that an area that is all clear keeps its color.
Texel weights_of(Texel texel) {
    const float weight = std::max(texel[3], 0.0F) + 1e-6F;
    return Texel{weight, weight, weight, 1};
}

Texel unit_normal(Texel texel) {
    const Texel vector = texel - 0.5F;
    const Texel squares = vector * vector;
    const float diameter = 2 * std::sqrt(squares[0] + squares[1] + squares[2]);
    Texel unit = diameter < 0.01F ? Texel{0.5F, 0.5F, 1} : vector / diameter + 0.5F;
    unit[3] = texel[3];
    return unit;
}

struct Tap {
    std::uint32_t index = 0;
    float share = 0;
};

/// What each texel of a shorter row or column takes from a longer one.
class Taps {
public:
    Taps(std::uint32_t from, std::uint32_t to, bool wraps) {
        const double scale = static_cast<double>(from) / to;
        const double margin = from == to ? 0 : scale / 4;
        const auto length = static_cast<int>(from);
        for (std::uint32_t texel = 0; texel < to; ++texel) {
            const double start = texel * scale;
            const auto before = [&](int edge) {
                return (ramp_area(edge - start, margin) - ramp_area(edge - start - scale, margin)) /
                       scale;
            };
            for (auto at = static_cast<int>(std::floor(start - margin));
                 at < start + scale + margin; ++at) {
                const int mirrored = at < 0 ? -1 - at : std::min(at, 2 * length - 1 - at);
                taps_.push_back(
                    {static_cast<std::uint32_t>(wraps ? (at + length) % length : mirrored),
                     static_cast<float>(before(at + 1) - before(at))});
            }
            ends_.push_back(taps_.size());
        }
    }

    std::span<const Tap> of(std::size_t texel) const {
        return {taps_.data() + ends_[texel], taps_.data() + ends_[texel + 1]};
    }

private:
    /// The area up to `x` under an edge that rises from 0 to 1 between `-margin` and `margin`.
    static double ramp_area(double x, double margin) {
        return std::abs(x) >= margin ? std::max(x, 0.0)
                                     : (x + margin) * (x + margin) / (4 * margin);
    }

    std::vector<Tap> taps_;
    std::vector<std::size_t> ends_{0};
};

/// Its color is weighted. A vector would clear it first, which takes as long as filling it.
struct Plane {
    Plane(std::uint32_t columns, std::uint32_t rows)
        : width(columns), height(rows), texels(new Texel[std::size_t{columns} * rows]) {}

    std::span<Texel> row(std::size_t y) const { return {&texels[y * width], width}; }

    std::uint32_t width;
    std::uint32_t height;
    std::unique_ptr<Texel[]> texels;  // NOLINT(modernize-avoid-c-arrays)
};

/// Nearly all have four taps, and a loop over so few takes as long as the arithmetic.
Texel weighted_sum(const Texel* texels, std::span<const Tap> taps) {
    const auto part = [&](std::size_t tap) { return texels[taps[tap].index] * taps[tap].share; };
    if (taps.size() == 4) {
        return (part(0) + part(1)) + (part(2) + part(3));
    }
    Texel sum{};
    for (std::size_t tap = 0; tap < taps.size(); ++tap) {
        sum += part(tap);
    }
    return sum;
}

/// Narrows each row of a band's source once, and keeps the last few.
template <class ReadRow>
class NarrowedRows {
public:
    NarrowedRows(const ReadRow& read_row, const Taps& columns, std::uint32_t width)
        : read_row_(read_row), columns_(columns), kept_(width, kKept) {
        held_.fill(~0U);
    }

    std::span<const Texel> row(std::uint32_t y) {
        const std::span<Texel> narrow = kept_.row(y % kKept);
        if (std::exchange(held_[y % kKept], y) != y) {
            const std::span<const Texel> wide = read_row_(y, scratch_);
            for (std::size_t x = 0; x < narrow.size(); ++x) {
                narrow[x] = weighted_sum(wide.data(), columns_.of(x));
            }
        }
        return narrow;
    }

private:
    static constexpr std::uint32_t kKept = 4;

    const ReadRow& read_row_;
    const Taps& columns_;
    Plane kept_;
    std::array<std::uint32_t, kKept> held_{};
    std::vector<Texel> scratch_;
};

template <class P>
void write_row(std::span<const Texel> texels, TextureUsage usage, std::span<P> pixels) {
    const TexelCodec& codec = codec_for(usage);
    for (std::size_t x = 0; x < texels.size(); ++x) {
        Texel texel = texels[x];
        if (usage != TextureUsage::kData) {
            texel = usage == TextureUsage::kColor ? texel / weights_of(texel) : unit_normal(texel);
        }
        codec.write(texel, pixels[x]);
    }
}

/// Fills `smaller`, which has its size, and gives the same before rounding.
template <class Source, class ReadRow, class P>
Plane reduce(const Source& source, const ReadRow& read_row, const Filter& filter,
             BasicImage<P>& smaller) {
    const Taps columns(source.width, smaller.width, filter.wraps);
    const Taps rows(source.height, smaller.height, filter.wraps);
    Plane plane(smaller.width, smaller.height);
    for_each_band(plane.width, plane.height, 16, filter.threads,
                  [&](std::uint32_t top, std::uint32_t end) {
                      NarrowedRows narrowed(read_row, columns, plane.width);
                      for (std::uint32_t y = top; y < end; ++y) {
                          const std::span<Texel> sums = plane.row(y);
                          std::ranges::fill(sums, Texel{});
                          for (const Tap tap : rows.of(y)) {
                              const std::span<const Texel> row = narrowed.row(tap.index);
                              for (std::size_t x = 0; x < sums.size(); ++x) {
                                  sums[x] += row[x] * tap.share;
                              }
                          }
                          write_row<P>(sums, filter.usage, smaller.row(y));
                      }
                  });
    return plane;
}

template <class P>
Plane reduce_image(const BasicImage<P>& image, const Filter& filter, BasicImage<P>& smaller) {
    const TexelCodec& codec = codec_for(filter.usage);
    const bool is_color = filter.usage == TextureUsage::kColor;
    const auto read_row = [&](std::uint32_t y, std::vector<Texel>& texels) {
        texels.resize(image.width);
        std::ranges::transform(image.row(y), texels.begin(), [&](P pixel) {
            const Texel texel = codec.read(pixel);
            return is_color ? texel * weights_of(texel) : texel;
        });
        return std::span<const Texel>(texels);
    };
    return reduce(image, read_row, filter, smaller);
}

}  // namespace

template <class P>
std::vector<BasicImage<P>> make_mips(const BasicImage<P>& top, const Filter& filter,
                                     std::size_t last) {
    std::vector<BasicImage<P>> mips;
    Plane plane(0, 0);
    const auto read_row = [&](std::uint32_t y, std::vector<Texel>&) { return plane.row(y); };
    for (std::size_t level = 1; level <= last && std::max(top.width, top.height) >> level > 0;
         ++level) {
        mips.push_back(
            formats::make_image<P>(mip_side(top.width, level), mip_side(top.height, level)));
        plane = level == 1 ? reduce_image(top, filter, mips.back())
                           : reduce(plane, read_row, filter, mips.back());
    }
    return mips;
}

template std::vector<formats::Image> make_mips(const formats::Image&, const Filter&, std::size_t);
template std::vector<formats::FloatImage> make_mips(const formats::FloatImage&, const Filter&,
                                                    std::size_t);

formats::Image shrink_to_fit(const formats::Image& image, std::uint32_t side,
                             const Filter& filter) {
    const std::uint32_t longest = std::max(image.width, image.height);
    const auto scaled = [&](std::uint32_t own) {
        return std::max((own * std::min(side, longest) + longest / 2) / longest, 1U);
    };
    formats::Image smaller = formats::make_image(scaled(image.width), scaled(image.height));
    reduce_image(image, filter, smaller);
    return smaller;
}

}  // namespace kiln::pipeline
