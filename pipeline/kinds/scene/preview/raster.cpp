#include "pipeline/kinds/scene/preview/raster.h"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

using formats::Pixel;

constexpr float kAmbient = 0.3F;
constexpr Vec3 kToLight{-0.42F, 0.66F, 0.62F};

/// Twice the area, which is negative if the corners run clockwise.
float area_of(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a).z; }

/// Any number gives an index within the count.
std::uint32_t index_at(float place, std::uint32_t count) {
    return static_cast<std::uint32_t>(
        std::fmin(std::fmax(place, 0), static_cast<float>(count - 1)));
}

Pixel sample(const Paint& paint, Vec2 uv) {
    if (paint.texture == nullptr) {
        return {255, 255, 255, 255};
    }
    const auto wrapped = [](float place, std::uint32_t side) {
        return index_at((place - std::floor(place)) * static_cast<float>(side), side);
    };
    const auto [scale, offset, set] = paint.mapping;
    const formats::Image& image = *paint.texture;
    return image.row(wrapped(uv.y * scale.y + offset.y,
                             image.height))[wrapped(uv.x * scale.x + offset.x, image.width)];
}

Vertex mix(const std::array<Vertex, 3>& corners, const std::array<float, 3>& shares) {
    Vertex point;
    for (std::size_t index = 0; index < corners.size(); ++index) {
        point.position = point.position + corners[index].position * shares[index];
        point.normal = point.normal + corners[index].normal * shares[index];
        point.uv = point.uv + corners[index].uv * shares[index];
    }
    return point;
}

}  // namespace

Raster::Raster(std::uint32_t side)
    : image_(formats::make_image(side, side)), depths_(image_.pixels.size(), -Bounds::kFar) {}

void Raster::draw(const std::array<Vertex, 3>& corners, const Paint& paint) {
    const std::array places{corners[0].position, corners[1].position, corners[2].position};
    const auto& [a, b, c] = places;
    const float area = area_of(a, b, c);
    const Bounds bounds = bounds_of(places);
    const std::uint32_t side = image_.width;
    const std::uint32_t right = index_at(bounds.most.x, side);
    const std::uint32_t top = index_at(bounds.most.y, side);
    for (std::uint32_t y = index_at(bounds.least.y, side); y <= top && area != 0; ++y) {
        for (std::uint32_t x = index_at(bounds.least.x, side); x <= right; ++x) {
            const Vec3 center{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F, 0};
            const std::array shares{area_of(center, b, c) / area, area_of(a, center, c) / area,
                                    area_of(a, b, center) / area};
            if (std::ranges::min(shares) >= 0) {
                shade(std::size_t{side - 1 - y} * side + x, mix(corners, shares), paint);
            }
        }
    }
}

void Raster::shade(std::size_t pixel, const Vertex& point, const Paint& paint) {
    const Pixel texel = sample(paint, point.uv);
    if (point.position.z <= depths_[pixel] || texel.alpha < 128) {
        return;
    }
    const Vec3 normal = normalized(point.normal) * (point.normal.z < 0 ? -1 : 1);
    const float light = kAmbient + (1 - kAmbient) * std::fmax(dot(normal, kToLight), 0.0F);
    const auto lit = [&](std::uint8_t value, float color) {
        const double linear = formats::srgb_to_linear(value / 255.0) * color * light;
        const auto encoded = static_cast<float>(formats::linear_to_srgb(std::fmin(linear, 1)));
        return static_cast<std::uint8_t>(index_at(encoded * 256, 256));
    };
    depths_[pixel] = point.position.z;
    image_.pixels[pixel] = {lit(texel.red, paint.color[0]), lit(texel.green, paint.color[1]),
                            lit(texel.blue, paint.color[2]), 255};
}

}  // namespace kiln::pipeline
