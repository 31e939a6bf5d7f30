#include "pipeline/kinds/texture/normal_map.h"

#include <algorithm>

#include "kiln/vector.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {

bool is_named_as_normal_map(std::string_view asset) {
    constexpr std::array kEndings{"n", "nrm", "norm", "normal", "normals", "normalmap"};
    asset = without_language(asset);
    const std::size_t mark = asset.find_last_of("_-. ");
    return mark != std::string_view::npos &&
           std::ranges::count(kEndings, asset.substr(mark + 1)) > 0;
}

bool looks_like_normal_map(const formats::Image& image) {
    const auto signed_value = [](std::uint8_t byte) {
        return static_cast<float>(byte) / 127.5F - 1;
    };
    const std::size_t stride = image.pixels.size() / 10'000 | 1;
    Vec3 sum;
    int seen = 0;
    int units = 0;
    float miss = 0;
    for (std::size_t at = 0; at < image.pixels.size(); at += stride) {
        const formats::Pixel pixel = image.pixels[at];
        const Vec3 vector{signed_value(pixel.red), signed_value(pixel.green),
                          signed_value(pixel.blue)};
        // Bakers leave black where no face lies.
        if (pixel.alpha > 0 && pixel.red + pixel.green + pixel.blue > 0) {
            ++seen;
            units += std::abs(length(vector) - 1) < 0.15F ? 1 : 0;
            miss += std::abs(length(vector) - 1);
            sum = sum + vector;
        }
    }
    // Scaling shortens normals, but leaves their mean upright. A blue button is neither exact nor
    // so.
    const bool is_exact = miss <= 0.02F * static_cast<float>(seen);
    return units * 10 >= seen * 9 && normalized(sum).z > (is_exact ? 0.97F : 0.995F);
}

}  // namespace kiln::pipeline
