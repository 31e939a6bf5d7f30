// After Castaño, "Computing Alpha Mipmaps", 2010.
#include "pipeline/kinds/texture/coverage.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "pipeline/kinds/texture/texel.h"

namespace kiln::pipeline {
namespace {

float alpha_of(formats::Pixel pixel) { return static_cast<float>(pixel.alpha) / 255; }
float alpha_of(HalfPixel pixel) { return TexelCodec::read(pixel)[3]; }

void set_alpha_byte(int step, formats::Pixel& pixel) {
    pixel.alpha = static_cast<std::uint8_t>(step);
}

void set_alpha_byte(int step, HalfPixel& pixel) {
    Texel texel = TexelCodec::read(pixel);
    texel[3] = static_cast<float>(step) / 255;
    TexelCodec::write(texel, pixel);
}

template <class P>
int alpha_byte_of(P pixel) {
    const float alpha = std::clamp(alpha_of(pixel), 0.0F, 1.0F);
    return static_cast<int>(std::lround(alpha * 255));
}

/// The steps of alpha from `least` on pass, and so does a share of the pixels at the step `tied`.
struct Cut {
    int least = 255;
    int tied = 0;
    double share = 0;
};

/// `test_step` is the step at which the test itself cuts.
Cut find_cut(const std::array<double, 256>& counts, double wanted, int test_step) {
    int step = 254;
    int last_taken = 255;
    wanted -= counts[255];
    for (; step > 0 && counts[step] <= std::max(wanted, 0.0); --step) {
        wanted -= counts[step];
        last_taken = counts[step] > 0 ? step : last_taken;
    }
    return {std::clamp(test_step, step + 1, last_taken), step,
            step > 0 ? wanted / counts[step] : 0};
}

/// Returns a number from 0 to 1 for a pixel. The numbers are evenly spread over any area, since
/// they are the R2 sequence of Roberts, 2018.
double rank_of(std::size_t x, std::size_t y) {
    return std::fmod(
        0.5 + 0.7548776662 * static_cast<double>(x) + 0.5698402910 * static_cast<double>(y), 1.0);
}

}  // namespace

template <class P>
double coverage_of(const formats::BasicImage<P>& image, float threshold) {
    const auto passes = [&](P it) { return alpha_of(it) >= threshold; };
    return static_cast<double>(std::ranges::count_if(image.pixels, passes)) /
           static_cast<double>(image.pixels.size());
}

template <class P>
void keep_coverage(formats::BasicImage<P>& image, float threshold, double coverage) {
    std::array<double, 256> counts{};
    for (const P pixel : image.pixels) {
        ++counts[alpha_byte_of(pixel)];
    }
    const auto test_step = std::clamp(static_cast<int>(std::ceil(threshold * 255)), 1, 255);
    const Cut cut =
        find_cut(counts, coverage * static_cast<double>(image.pixels.size()), test_step);
    for (std::size_t at = 0; at < image.pixels.size(); ++at) {
        P& pixel = image.pixels[at];
        int step = alpha_byte_of(pixel);
        // A fence blurs to one alpha all over, which no threshold can split.
        if (step == cut.tied && rank_of(at % image.width, at / image.width) < cut.share) {
            step = cut.least;
        }
        const int remapped = step < cut.least ? step * test_step / cut.least
                                              : 255 - (255 - step) * (255 - test_step) /
                                                          std::max(255 - cut.least, 1);
        set_alpha_byte(remapped, pixel);
    }
}

template double coverage_of(const formats::Image&, float);
template double coverage_of(const HalfImage&, float);
template void keep_coverage(formats::Image&, float, double);
template void keep_coverage(HalfImage&, float, double);

}  // namespace kiln::pipeline
