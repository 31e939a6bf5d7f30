// Blender tells where everything ends up in the world, whatever constraint put it there. A pack
// needs each transform under its parent.
#pragma once

#include <map>
#include <vector>

#include "formats/scene/scene.h"
#include "formats/scene/space.h"

namespace kiln::pipeline::blender {

struct WorldClip {
    /// The take lists the nodes and channels that the clip holds even if they stay as saved.
    formats::SceneTake take;
    std::size_t sample_count = 1;

    /// A node has one matrix for each sample, or one for all, or none if it follows its parent.
    std::map<std::uint32_t, std::vector<Mat4>> worlds;
    std::vector<std::uint32_t> channels;  ///< The channels that the clip may change.
    std::vector<float> values;            ///< Their values, sample by sample.
};

struct WorldMotion {
    std::vector<Mat4> saved;  ///< One for each node.
    std::vector<WorldClip> clips;
};

/// Widens a matrix to double precision.
glm::dmat4 exact(const Mat4& matrix);

/// Returns whether a node that has samples keeps its place on another through all clips.
bool stays_on(const WorldMotion& motion, std::uint32_t node, std::uint32_t other);

/// Gives the scene its nodes' transforms, and a take for each clip that moves or holds something. A
/// transform cannot shear, so a node that would need to moves up to an ancestor under which it need
/// not, or to the top. If there is no such place, the scene gets an omission.
void set_local_motion(const WorldMotion& motion, formats::Scene& scene);

}  // namespace kiln::pipeline::blender
