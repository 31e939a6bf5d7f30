#pragma once

#include <span>
#include <vector>

#include "formats/scene/scene.h"
#include "pipeline/kinds/scene/entry/mesh_record.h"

namespace kiln::pipeline {

/// A skin's weights, point by point.
class PointWeights {
public:
    explicit PointWeights(const formats::SceneMesh& mesh);

    /// Returns each point's heaviest weights, scaled to add up to 1 again. The result is empty for
    /// a mesh without a skin.
    std::vector<Influences> keep(std::size_t limit) const;

    /// Returns the most bones that any point has.
    std::size_t most() const { return most_; }

    /// Returns how far the worst point of a pose moves when only its heaviest weights are kept.
    float worst_shift(std::size_t limit, std::span<const Mat4> skinning) const;

private:
    std::span<const formats::PointWeight> of(std::size_t point) const;

    const formats::SceneMesh& mesh_;
    std::vector<formats::PointWeight> weights_;  ///< By point, and the heaviest first.
    std::vector<std::size_t> starts_;
    std::size_t most_ = 0;
};

}  // namespace kiln::pipeline
