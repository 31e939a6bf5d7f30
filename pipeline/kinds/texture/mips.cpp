// Each texel averages the area that it covers, with edges softened over half a texel: in halving,
// the shares are 1, 7, 7 and 1 sixteenths. That flickers less than a box, and having no negative
// share it cannot ring. Levels are made from one another in floating point, so that rounding does
// not add up.
#include "pipeline/kinds/texture/mips.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "kiln/texture.h"
#include "pipeline/kinds/texture/bands.h"
#include "pipeline/kinds/texture/taps.h"
#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {
namespace {

using formats::BasicImage;

/// An image of texels whose color is weighted by alpha. It is no `std::vector`, which would clear
/// the texels first, and take as long for that as filling them does.
struct Plane {
    Plane(std::uint32_t columns, std::uint32_t rows)
        : width(columns), height(rows), texels(new Texel[std::size_t{columns} * rows]) {}

    std::span<Texel> row(std::size_t y) const { return {&texels[y * width], width}; }

    std::uint32_t width;
    std::uint32_t height;
    std::unique_ptr<Texel[]> texels;  // NOLINT(modernize-avoid-c-arrays)
};

/// Nearly every texel has four taps, and a loop over so few takes as long as the arithmetic.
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

HWY_FLATTEN void narrow_row(std::span<const Texel> wide, const Taps& columns,
                            std::span<Texel> narrow) {
    if (!columns.halves()) {
        for (std::size_t x = 0; x < narrow.size(); ++x) {
            narrow[x] = weighted_sum(wide.data(), columns.of(x));
        }
        return;
    }
    constexpr float kOuter = 1.0F / 16;
    constexpr float kInner = 7.0F / 16;
    narrow.front() = weighted_sum(wide.data(), columns.of(0));
    for (std::size_t x = 1; x + 1 < narrow.size(); ++x) {
        narrow[x] = (wide[2 * x - 1] * kOuter + wide[2 * x] * kInner) +
                    (wide[2 * x + 1] * kInner + wide[2 * x + 2] * kOuter);
    }
    narrow.back() = weighted_sum(wide.data(), columns.of(narrow.size() - 1));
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
            narrow_row(read_row_(y, scratch_), columns_, narrow);
        }
        return narrow;
    }

    /// Four rows that follow one another are all kept, and so can be added in one pass.
    void add_up(std::span<const Tap> taps, std::span<Texel> sums) {
        if (taps.size() == kKept && taps[3].index == taps[0].index + 3) {
            const auto part = [&](std::size_t tap) {
                return [texels = row(taps[tap].index), share = Texel::all(taps[tap].share)](
                           std::size_t x) { return texels[x] * share; };
            };
            const std::array parts{part(0), part(1), part(2), part(3)};
            for (std::size_t x = 0; x < sums.size(); ++x) {
                sums[x] = parts[0](x) + parts[1](x) + parts[2](x) + parts[3](x);
            }
            return;
        }
        std::ranges::fill(sums, Texel{});
        for (const Tap tap : taps) {
            const std::span<const Texel> texels = row(tap.index);
            for (std::size_t x = 0; x < sums.size(); ++x) {
                sums[x] += texels[x] * tap.share;
            }
        }
    }

private:
    static constexpr std::uint32_t kKept = 4;

    const ReadRow& read_row_;
    const Taps& columns_;
    Plane kept_;
    std::array<std::uint32_t, kKept> held_{};
    std::vector<Texel> scratch_;
};

/// Scales the source down into `smaller`, which must have its size already. Returns the texels
/// before rounding, from which the next mip is made. For half floats it returns an empty plane,
/// since their rounding does not matter and the plane would take much memory.
template <class Source, class ReadRow, class P>
Plane reduce(const Source& source, const ReadRow& read_row, const Filter& filter,
             BasicImage<P>& smaller) {
    constexpr bool kKeepsPlane = !std::is_same_v<P, HalfPixel>;
    const MipBounds unbounded;
    const MipBounds& bounds = filter.bounds.empty() ? unbounded : filter.bounds.front();
    const Taps columns(source.width, smaller.width, filter.wraps, bounds.columns);
    const Taps rows(source.height, smaller.height, filter.wraps, bounds.rows);
    Plane plane(smaller.width, kKeepsPlane ? smaller.height : 0);
    const auto reduce_band = [&](std::uint32_t top, std::uint32_t end) {
        NarrowedRows narrowed(read_row, columns, smaller.width);
        const Plane scratch(smaller.width, kKeepsPlane ? 0 : 1);
        for (std::uint32_t y = top; y < end; ++y) {
            const std::span<Texel> sums = kKeepsPlane ? plane.row(y) : scratch.row(0);
            narrowed.add_up(rows.of(y), sums);
            write_weighted<P>(sums, filter.usage, smaller.row(y));
        }
    };
    for_each_band(smaller.width, smaller.height, 16, filter.threads, reduce_band);
    return plane;
}

template <class P>
Plane reduce_image(const BasicImage<P>& image, const Filter& filter, BasicImage<P>& smaller) {
    const auto read_row = [&](std::uint32_t y, std::vector<Texel>& texels) {
        texels.resize(image.width);
        read_weighted(image.row(y), filter.usage, texels);
        return std::span<const Texel>(texels);
    };
    return reduce(image, read_row, filter, smaller);
}

}  // namespace

template <class P>
std::vector<BasicImage<P>> make_mips(const BasicImage<P>& top, Filter filter, std::size_t last) {
    std::vector<BasicImage<P>> mips;
    Plane plane(0, 0);
    const auto read_row = [&](std::uint32_t y, std::vector<Texel>&) { return plane.row(y); };
    for (std::size_t level = 1; level <= last && std::max(top.width, top.height) >> level > 0;
         ++level) {
        auto mip = formats::make_image<P>(mip_side(top.width, level), mip_side(top.height, level));
        const BasicImage<P>& before = level == 1 ? top : mips.back();
        plane = plane.height == 0 ? reduce_image(before, filter, mip)
                                  : reduce(plane, read_row, filter, mip);
        mips.push_back(std::move(mip));
        filter.bounds = filter.bounds.subspan(filter.bounds.empty() ? 0 : 1);
    }
    return mips;
}

template std::vector<formats::Image> make_mips(const formats::Image&, Filter, std::size_t);
template std::vector<HalfImage> make_mips(const HalfImage&, Filter, std::size_t);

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
