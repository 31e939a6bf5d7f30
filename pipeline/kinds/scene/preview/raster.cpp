#include "pipeline/kinds/scene/preview/raster.h"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

/// Returns twice the area, which is negative if the corners run clockwise.
float area_of(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a).z; }

/// Returns the index at a coordinate, clamped to the count. That also holds for NaN.
std::uint32_t index_at(float place, std::uint32_t count) {
    return static_cast<std::uint32_t>(
        std::fmin(std::fmax(place, 0), static_cast<float>(count - 1)));
}

formats::Pixel to_pixel(const Fragment& fragment) {
    if (fragment.opacity <= 0) {
        return {};
    }
    const auto to_byte = [](double value) {
        return static_cast<std::uint8_t>(index_at(static_cast<float>(value * 256), 256));
    };
    const auto encoded = [&](float value) {
        return to_byte(formats::linear_to_srgb(std::fmin(value / fragment.opacity, 1)));
    };
    const auto [red, green, blue] = fragment.color;
    return {encoded(red), encoded(green), encoded(blue), to_byte(fragment.opacity)};
}

}  // namespace

Raster::Raster(std::uint32_t side)
    : side_(side * kSamplesAlongAPixel), opaque_(std::size_t{side_} * side_) {}

void Raster::draw(std::array<Vec3, 3> corners,
                  const std::function<Fragment(const CornerWeights&)>& shade) {
    for (Vec3& corner : corners) {
        corner = corner * kSamplesAlongAPixel;
    }
    const auto& [a, b, c] = corners;
    const float area = area_of(a, b, c);
    const Bounds bounds = bounds_of(corners);
    const std::uint32_t right = index_at(bounds.most.x, side_);
    const std::uint32_t top = index_at(bounds.most.y, side_);
    for (std::uint32_t y = index_at(bounds.least.y, side_); y <= top && area != 0; ++y) {
        for (std::uint32_t x = index_at(bounds.least.x, side_); x <= right; ++x) {
            const Vec3 center{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0};
            const CornerWeights weights{area_of(center, b, c) / area, area_of(a, center, c) / area,
                                        area_of(a, b, center) / area};
            const float depth = a.z * weights[0] + b.z * weights[1] + c.z * weights[2];
            const std::size_t sample = std::size_t{side_ - 1 - y} * side_ + x;
            if (std::ranges::min(weights) >= 0 && depth > opaque_[sample].depth) {
                add(sample, {shade(weights), depth});
            }
        }
    }
}

void Raster::add(std::size_t sample, Layer layer) {
    constexpr float kUnseen = 1 / 255.0F;
    if (layer.fragment.opacity > 1 - kUnseen) {
        opaque_[sample] = layer;
    } else if (layer.fragment.opacity > kUnseen) {
        translucent_.resize(opaque_.size());
        for (Layer& kept : translucent_[sample]) {
            if (layer.depth > kept.depth) {
                std::swap(layer, kept);
            }
        }
    }
}

Fragment Raster::blend(std::size_t sample) const {
    Fragment sum;
    const auto put_behind = [&](const Fragment& it) {
        sum = {sum.color + it.color * (1 - sum.opacity),
               sum.opacity + it.opacity * (1 - sum.opacity)};
    };
    for (const Layer& layer :
         translucent_.empty() ? std::span<const Layer>() : translucent_[sample]) {
        if (layer.depth > opaque_[sample].depth) {
            put_behind(layer.fragment);
        }
    }
    put_behind(opaque_[sample].fragment);
    return sum;
}

formats::Image Raster::image() const {
    constexpr float kShare = 1.0F / (kSamplesAlongAPixel * kSamplesAlongAPixel);
    const std::uint32_t side = side_ / kSamplesAlongAPixel;
    formats::Image image = formats::make_image(side, side);
    std::vector<Fragment> sums(image.pixels.size());
    for (std::size_t y = 0; y < side_; ++y) {
        for (std::size_t x = 0; x < side_; ++x) {
            const Fragment sample = blend(y * side_ + x);
            Fragment& sum = sums[y / kSamplesAlongAPixel * side + x / kSamplesAlongAPixel];
            sum = {sum.color + sample.color * kShare, sum.opacity + sample.opacity * kShare};
        }
    }
    std::ranges::transform(sums, image.pixels.begin(), to_pixel);
    return image;
}

}  // namespace kiln::pipeline
