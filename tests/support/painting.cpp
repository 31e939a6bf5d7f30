#include "tests/support/painting.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace kiln::testing {
namespace {

/// Waves in all directions, each shorter and weaker than the last.
class Field {
public:
    explicit Field(std::mt19937& random) {
        const auto share = [&] { return static_cast<float>(random() % 1000) / 1000; };
        for (std::size_t index = 0; index < waves_.size(); ++index) {
            const float rate = 0.02F * std::pow(1.6F, static_cast<float>(index));
            const float angle = share() * 6.3F;
            waves_[index] = {rate * std::cos(angle), rate * std::sin(angle), share() * 6.3F,
                             0.006F / rate};
        }
    }

    /// From about -0.5 to 0.5.
    float at(std::uint32_t x, std::uint32_t y) const {
        float sum = 0;
        for (const auto& [across, down, phase, height] : waves_) {
            sum += height *
                   std::sin(across * static_cast<float>(x) + down * static_cast<float>(y) + phase);
        }
        return sum;
    }

private:
    std::array<std::array<float, 4>, 9> waves_{};
};

std::uint8_t to_byte(float value) {
    return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
}

}  // namespace

formats::Image painting(unsigned seed, std::uint32_t width, std::uint32_t height, bool has_alpha) {
    std::mt19937 random(seed);
    const Field light(random);
    const Field areas(random);
    formats::Image image = formats::make_image(width, height);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const float field = areas.at(x, y);
            const auto area = static_cast<unsigned>(field * 9 + 20) * 2654435761U;
            const float grain = static_cast<float>(random() % (3 + area % 23)) / 255;
            const float lit = 0.6F + light.at(x, y) + grain;
            const auto channel = [&](int shift) {
                return to_byte(lit * static_cast<float>(120 + (area >> shift) % 110) +
                               static_cast<float>(random() % 3));
            };
            image.row(y)[x] = {channel(8), channel(15), channel(22),
                               to_byte(has_alpha ? 128 + field * 900 : 255)};
        }
    }
    return image;
}

double psnr(const formats::Image& wanted, const formats::Image& got) {
    double sum = 0;
    for (std::size_t at = 0; at < wanted.bytes().size(); ++at) {
        sum += std::pow(
            std::to_integer<int>(wanted.bytes()[at]) - std::to_integer<int>(got.bytes()[at]), 2);
    }
    const std::size_t count = wanted.pixels.size() * (formats::is_opaque(wanted) ? 3 : 4);
    return 10 * std::log10(255.0 * 255 * static_cast<double>(count) / sum);
}

}  // namespace kiln::testing
