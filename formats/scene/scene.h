// What every reader fills: right-handed, Y up, in meters, under no added root.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "formats/scene/material.h"
#include "kiln/layout/scene.h"

namespace kiln::formats {

/// The most UV sets that a mesh keeps, and the most color sets.
inline constexpr std::size_t kMostSets = 8;

/// Throws `FormatError` for more than a million nodes.
void check_node_count(std::size_t count);

/// Throws `FormatError` if nodes nest more than 1,000 deep.
void check_node_depth(std::size_t depth);

/// Throws `FormatError` for more than 200 million corners. Instances with other materials each need
/// a copy of their mesh, so a small file can ask for many.
void check_corner_count(std::size_t count);

struct SceneNode {
    std::string name;
    std::uint32_t parent = kNoIndex;  ///< A parent comes before its children.
    Transform local;
    Inherit inherit = Inherit::kWhole;
    bool is_joint = false;
    bool is_hidden = false;
    std::vector<SceneProperty> properties;
};

/// A node's world matrix when a skin was bound.
struct BindPlace {
    std::uint32_t node = 0;
    Mat4 world;
};

struct SceneChannel {
    std::uint32_t node = 0;
    std::string name;
    float saved = 0;
};

struct PointWeight {
    std::uint32_t point = 0;
    std::uint32_t joint = 0;  ///< An index into the mesh's joints.
    float amount = 0;         ///< Above 0. They need not add up to anything.
};

struct PointShift {
    std::uint32_t point = 0;
    Vec3 shift;
};

/// A blend shape, or one of its in-betweens.
struct SceneShape {
    std::uint32_t channel = 0;
    float peak = 1;  ///< The channel's value at which it shows in full.
    std::vector<PointShift> shifts;

    /// Unless the file says how the normals change, they follow from the faces.
    bool has_own_normals = false;
    std::vector<PointShift> normal_shifts;
};

/// Polygons, counterclockwise from the front.
struct SceneMesh {
    std::vector<Vec3> points;
    std::vector<std::uint32_t> face_sizes;  ///< 3 or more.
    std::vector<std::uint32_t> materials;   ///< One for each face.
    std::vector<std::uint32_t> corners;     ///< Their points, face by face.

    /// Each of these has one value for each corner. All but the normals may be empty.
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;
    std::vector<std::vector<Vec2>> uv_sets;  ///< V runs down.
    std::vector<std::vector<Color>> color_sets;

    /// In a skinned mesh, every point has a weight.
    std::vector<Joint> joints;
    std::vector<PointWeight> weights;
    std::vector<float> dual_shares;  ///< One for each point, or none.
    std::vector<SceneShape> shapes;
};

struct SceneSpline {
    std::uint32_t node = 0;
    bool is_closed = false;
    std::vector<Vec3> points;
};

struct SceneTake {
    std::string name;
    double start = 0;  ///< In seconds on the artist's timeline.
    double duration = 0;
    double frame_rate = 30;  ///< 0 if the file does not say.

    /// `sample_rate` samples a second hit all keyframes. In a baked take, the motion is linear
    /// between them.
    double sample_rate = 30;
    bool is_baked = true;

    /// The nodes and channels that the take animates.
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> channels;

    /// Writes the animated nodes' transforms and channels' values, for a time on the timeline.
    std::function<void(double time, std::span<Transform> locals, std::span<float> values)> evaluate;
};

struct Scene {
    std::vector<SceneNode> nodes;
    std::vector<BindPlace> bind_places;  ///< For a node that is there twice, the first counts.
    std::vector<SceneChannel> channels;
    std::vector<SceneMesh> meshes;
    std::vector<Instance> instances;
    std::vector<SceneMaterial> materials;
    std::vector<Camera> cameras;
    std::vector<Light> lights;
    std::vector<float>
        light_ranges;  ///< In meters, and 0 for no end. It may be shorter than `lights`.
    std::vector<SceneSpline> splines;
    std::vector<SceneTake> takes;

    /// What the file holds and this scene does not, as sentences for the artist.
    std::vector<std::string> omissions;
};

/// Returns the content of a file that a scene refers to, such as an OBJ's materials or a glTF's
/// buffers, or nothing if there is no such file.
using SideFileReader = std::function<std::optional<Buffer>(const std::string& path)>;

/// Returns whether a take animates any node or channel.
bool moves_something(const SceneTake& take);

/// Returns each node's full path, such as "|hero|hips".
std::vector<std::string> node_paths(const Scene& scene);

/// Returns the name without its namespace: "hips" for "rig:hips".
std::string_view without_namespace(std::string_view name);

/// Reverses the order of every face's corners.
void reverse_winding(SceneMesh& mesh);

/// Binds the points that have no weight to one further bone, which the API calls a joint.
void bind_loose_points(SceneMesh& mesh, const Joint& joint);

}  // namespace kiln::formats
