#include "pipeline/kinds/scene/meshes/influences.h"

#include <algorithm>
#include <cmath>

namespace kiln::pipeline {
namespace {

using formats::PointWeight;
using Weights = std::span<const PointWeight>;

double sum_of(Weights weights) {
    double sum = 0;
    for (const PointWeight& weight : weights) {
        sum += weight.amount;
    }
    return sum;
}

/// Rounds the weights down, and gives the remainder to the heaviest.
Influences quantize(Weights weights) {
    const double sum = sum_of(weights);
    Influences influences{.weights = {kFullWeight}};
    for (std::size_t at = weights.size(); at-- > 0;) {
        if (at > 0) {
            influences.weights[at] =
                static_cast<std::uint16_t>(weights[at].amount / sum * kFullWeight);
            influences.weights[0] -= influences.weights[at];
        }
        influences.joints[at] =
            static_cast<std::uint16_t>(influences.weights[at] > 0 ? weights[at].joint : 0);
    }
    return influences;
}

Vec3 skinned(Vec3 point, Weights weights, std::span<const Mat4> skinning) {
    const double sum = sum_of(weights);
    Vec3 place;
    for (const PointWeight& weight : weights) {
        place = place + transform_point(skinning[weight.joint], point) *
                            static_cast<float>(weight.amount / sum);
    }
    return place;
}

}  // namespace

PointWeights::PointWeights(const formats::SceneMesh& mesh) : mesh_(mesh), weights_(mesh.weights) {
    std::ranges::stable_sort(weights_, {},
                             [](const PointWeight& it) { return std::pair(it.point, -it.amount); });
    std::size_t end = 0;
    for (std::size_t point = 0; point <= mesh.points.size() && !weights_.empty(); ++point) {
        starts_.push_back(end);
        while (end < weights_.size() && weights_[end].point == point) {
            ++end;
        }
        most_ = std::max(most_, end - starts_.back());
    }
}

Weights PointWeights::of(std::size_t point) const {
    return std::span(weights_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
}

std::vector<Influences> PointWeights::keep(std::size_t limit) const {
    std::vector<Influences> kept;
    for (std::size_t point = 0; point + 1 < starts_.size(); ++point) {
        kept.push_back(quantize(of(point).first(std::min(limit, of(point).size()))));
    }
    return kept;
}

float PointWeights::worst_shift(std::size_t limit, std::span<const Mat4> skinning) const {
    float worst = 0;
    for (std::size_t point = 0; point + 1 < starts_.size(); ++point) {
        if (const Weights all = of(point); all.size() > limit) {
            const Vec3 place = mesh_.points[point];
            worst = std::max(worst, length(skinned(place, all, skinning) -
                                           skinned(place, all.first(limit), skinning)));
        }
    }
    return worst;
}

}  // namespace kiln::pipeline
