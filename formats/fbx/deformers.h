#pragma once

#include <map>
#include <optional>

#include "formats/fbx/reading.h"

namespace kiln::formats::fbx {

/// Reads skins and blend shapes.
class Deformers {
public:
    explicit Deformers(Reading& reading);

    /// Adds the geometry's skin and blend shapes to the mesh. `to_node` is the matrix that took the
    /// geometry's points to those of the mesh.
    void read(const Object& geometry, const glm::dmat3& to_node, Instance& instance,
              SceneMesh& mesh);

    /// Adds a bind pose for the nodes that no cluster places, from the BindPose records that agree
    /// with the clusters. Call it after all meshes are read.
    void add_recorded_bind_places();

private:
    using Pose = std::map<std::uint32_t, glm::dmat4>;

    struct Binding {
        glm::dmat4 mesh_to_joint{1};
        glm::dmat4 joint_world{1};
    };

    void read_skin(const Object& skin, Instance& instance, SceneMesh& mesh);
    Joint holder_of_loose_points(const Instance& instance, const SceneMesh& mesh) const;
    Binding read_binding(const Object& cluster, std::uint32_t joint, std::uint32_t mesh_node);
    std::optional<glm::dmat4> read_world(const Record& record) const;
    glm::dmat4 recorded_world(std::uint32_t node) const;
    void read_shapes(const Object& deformer, const glm::dmat3& to_node, std::uint32_t node,
                     SceneMesh& mesh);

    Reading& reading_;

    std::vector<Pose> poses_;  ///< In Kiln's space.
    std::map<const Object*, std::uint32_t> channels_;
};

}  // namespace kiln::formats::fbx
