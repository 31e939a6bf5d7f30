#include "formats/scene/skin_weights.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace kiln::formats {
namespace {

/// Rounds the running total, so that the weights add up exactly.
void quantize(std::span<const Weight> weights, std::span<Influence> influences) {
    double total = 0;
    for (const Weight& weight : weights) {
        total += weight.amount;
    }
    double so_far = 0;
    long given = 0;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        so_far += weights[index].amount;
        const long due = std::lround(so_far / total * kFullWeight);
        influences[index] = {weights[index].joint, static_cast<std::uint16_t>(due - given)};
        given = due;
    }
}

}  // namespace

std::vector<Influence> pack_weights(std::vector<std::vector<Weight>> vertices) {
    std::size_t per_vertex = 4;
    for (std::vector<Weight>& weights : vertices) {
        std::ranges::stable_sort(weights, std::greater(), &Weight::amount);
        weights.resize(std::min<std::size_t>(weights.size(), kMaxInfluences));
        per_vertex = weights.size() > per_vertex ? kMaxInfluences : per_vertex;
    }
    std::vector<Influence> influences(vertices.size() * per_vertex);
    for (std::size_t index = 0; index < vertices.size(); ++index) {
        quantize(vertices[index], std::span(influences).subspan(index * per_vertex));
    }
    return influences;
}

}  // namespace kiln::formats
