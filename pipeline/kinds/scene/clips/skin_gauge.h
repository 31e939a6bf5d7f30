#pragma once

#include <span>
#include <vector>

#include "pipeline/kinds/scene/skeleton.h"

namespace kiln::pipeline {

/// Measures how far a wrong pose moves what is seen. Each node has a box around the vertices that
/// it carries, and since an error is linear in a vertex's place, the worst is at a corner.
class SkinGauge {
public:
    SkinGauge(const formats::Scene& scene, const Skeleton& skeleton);

    /// Returns a gauge for the skeleton of only these nodes.
    SkinGauge for_nodes(std::span<const std::uint32_t> nodes) const;

    /// Returns the model's size in meters, which is never 0.
    float model_size() const { return model_size_; }

    /// Returns how far the node's skin is from where it should be.
    float error(std::size_t node, const Mat4& wanted, const Mat4& got) const;

    /// Returns for each node the distance to the farthest skin that it moves, or somewhat more.
    std::vector<float> reaches(const Skeleton& skeleton, std::span<const Mat4> worlds) const;

    /// Returns how far a vertex moves, at most, for a change of 1 in a channel. That is 0 for a
    /// channel without blend shapes.
    float channel_reach(std::size_t channel) const { return channel_reaches_[channel]; }

    /// Returns a channel's reach, times the number of shapes that move its vertices, each counted
    /// by how much. If no channel is off by more than `distance` over its gain, all of them
    /// together move no vertex by more than `distance`.
    float channel_gain(std::size_t channel) const {
        return channel_reaches_[channel] * channel_overlaps_[channel];
    }

private:
    void add_meshes(const formats::Scene& scene, const Skeleton& skeleton);
    void add_shapes(const formats::SceneMesh& mesh, float scale);

    float model_size_;
    std::vector<Bounds> boxes_;
    std::vector<float> channel_reaches_;
    std::vector<float> channel_overlaps_;
};

}  // namespace kiln::pipeline
