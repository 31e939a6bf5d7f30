#pragma once

#include <span>
#include <vector>

#include "formats/scene/scene.h"
#include "kiln/scene.h"

namespace kiln::pipeline {

/// A scene's nodes and channels, posed by the loader's own code.
class Skeleton {
public:
    explicit Skeleton(const formats::Scene& scene);

    /// Makes a skeleton of only these nodes, which must be in order and include their parents.
    Skeleton(const formats::Scene& scene, std::span<const std::uint32_t> nodes);
    Skeleton(const Skeleton&) = delete;
    Skeleton& operator=(const Skeleton&) = delete;
    ~Skeleton() = default;

    const Scene& packed() const { return packed_; }
    std::size_t size() const { return packed_.node_count(); }
    const std::vector<Transform>& saved_locals() const { return saved_locals_; }
    const std::vector<Mat4>& saved_worlds() const { return saved_worlds_; }

    /// Returns each node's world matrix for these local transforms.
    std::vector<Mat4> worlds_of(std::span<const Transform> locals) const;

private:
    Buffer bytes_;
    Scene packed_;
    std::vector<Transform> saved_locals_;
    std::vector<Mat4> saved_worlds_;
};

/// Returns each node's world matrix in the bind pose, or nothing for a scene without skins. A node
/// that no skin places keeps its saved place on its parent.
std::vector<Mat4> find_bind_worlds(const formats::Scene& scene, const Skeleton& skeleton);

/// Returns the diagonal of the box around the meshes, or around the nodes if there are none.
float measure_scene(const formats::Scene& scene, const Skeleton& skeleton);

/// Returns the matrix from a mesh's space to the world, as the mesh was bound. For a mesh without a
/// skin, it is as the mesh was saved.
Mat4 rest_world(const formats::Scene& scene, const Skeleton& skeleton, const Instance& instance);

/// Returns the factor by which the matrix scales the longest of its axes.
float largest_scale(const Mat4& matrix);

}  // namespace kiln::pipeline
