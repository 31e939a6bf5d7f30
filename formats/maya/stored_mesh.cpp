// A face lists its edges, each with its bits inverted if the face runs against it. Lines of `mu`
// and `mc` after it give its corners' UVs and colors in each set.
#include "formats/maya/stored_mesh.h"

#include <algorithm>

#include "formats/maya/evaluator.h"
#include "formats/maya/stored_values.h"
#include "formats/scene/space.h"

namespace kiln::formats::maya {
namespace {

constexpr std::size_t kMostSets = 8;

/// Maya writes this for a normal that is not locked.
constexpr double kUnlocked = 1e19;

struct Edge {
    std::array<std::int32_t, 2> points{};
    bool is_hard = false;
};

/// An array without gaps, so that no index can ask for more memory than the file has bytes.
template <class Read>
auto read_array(const Node& node, const Attribute& array, const Read& read) {
    std::vector<std::invoke_result_t<Read, Words&, const Units&>> items;
    for_each_item(node, array, [&](std::size_t index, Words& words, const Units& units) {
        if (index > items.size()) {
            refuse(node, "has only some of its values stored", "unlock its normals");
        }
        (index == items.size() ? items.emplace_back() : items[index]) = read(words, units);
    });
    return items;
}

template <class Value>
struct CornerSet {
    std::vector<Value> values;
    std::vector<Value> corners;
};

class StoredMeshReader {
public:
    explicit StoredMeshReader(const Node& node) : node_(node), mesh_(geometry_.mesh) {}

    Geometry read() {
        mesh_.points = read_array(node_, "vrts", [](Words& words, const Units& units) {
            return to_vec3(take_vector(words) * units.centimeters);
        });
        edges_ = read_array(node_, "edge", [](Words& words, const Units&) {
            return Edge{{words.integer(), words.integer()}, words.integer() == 0};
        });
        for (const Setting& setting : node_.settings) {
            if (setting.attribute.name == "face") {
                read_faces(Words(setting.values));
            }
        }
        for (auto& [index, set] : uv_sets_) {
            set.corners.resize(mesh_.corners.size(), {0, 1});
            mesh_.uv_sets.push_back(std::move(set.corners));
            geometry_.uv_set_indices.push_back(index);
        }
        for (auto& [index, set] : color_sets_) {
            set.corners.resize(mesh_.corners.size(), {1, 1, 1, 1});
            mesh_.color_sets.push_back(std::move(set.corners));
        }
        read_normals();
        return std::move(geometry_);
    }

private:
    void read_faces(Words words) {
        while (!words.empty()) {
            const std::string_view kind = words.word();
            if (kind == "f") {
                read_face(words);
            } else if (kind == "mu" || kind == "mf") {
                read_uvs(kind == "mu" ? words.integer() : 0, words);
            } else if (kind == "mc") {
                read_colors(words.integer(), words);
            } else if (kind == "h") {
                refuse(node_, "has a face with a hole", "triangulate that face");
            } else {
                refuse(node_, "is stored in an old way", "save the scene again");
            }
        }
    }

    void read_face(Words& words) {
        const std::int32_t size = words.integer();
        for (std::int32_t corner = 0; corner < size; ++corner) {
            const std::int32_t number = words.integer();
            const auto index = static_cast<std::size_t>(number < 0 ? ~number : number);
            const auto point = static_cast<std::uint32_t>(
                index < edges_.size() ? edges_[index].points[number < 0 ? 1 : 0] : -1);
            if (point >= mesh_.points.size()) {
                throw_damaged("a face uses an edge or a vertex that does not exist");
            }
            mesh_.corners.push_back(point);
            geometry_.is_hard.push_back(edges_[index].is_hard);
        }
        if (size < 3) {
            throw_damaged("a face has fewer than three corners");
        }
        mesh_.face_sizes.push_back(size);
    }

    /// For the last face.
    template <class Value>
    void read_corners(Words& words, CornerSet<Value>& set, const Value& plain) {
        const auto size = static_cast<std::uint32_t>(words.integer());
        if (mesh_.face_sizes.empty() || size != mesh_.face_sizes.back()) {
            throw_damaged("a face has more or fewer UVs or colors than corners");
        }
        set.corners.resize(mesh_.corners.size() - size, plain);
        for (std::uint32_t corner = 0; corner < size; ++corner) {
            const auto index = static_cast<std::size_t>(words.integer());
            set.corners.push_back(index < set.values.size() ? set.values[index] : plain);
        }
    }

    void check_set_count(std::size_t count) const {
        if (count > kMostSets) {
            throw FormatError("the mesh \"" + node_.name +
                              "\" has over 8 UV or color sets, which is the limit; delete some");
        }
    }

    void read_uvs(int index, Words& words) {
        const auto [set, is_new] = uv_sets_.try_emplace(index);
        if (is_new) {
            check_set_count(uv_sets_.size());
            set->second.values =
                read_array(node_, {"uvSetPoints", index}, [](Words& uv, const Units&) {
                    const Vec3 point = to_vec3({uv.number(), uv.number(), 0});
                    return Vec2{point.x, 1 - point.y};
                });
        }
        read_corners(words, set->second, {0, 1});
    }

    void read_colors(int index, Words& words) {
        const auto [set, is_new] = color_sets_.try_emplace(index);
        if (is_new) {
            check_set_count(color_sets_.size());
            set->second.values =
                read_array(node_, {"colorSetPoints", index}, [](Words& rgba, const Units&) {
                    const Vec3 color = to_vec3(take_vector(rgba));
                    return Color{color.x, color.y, color.z, static_cast<float>(rgba.number())};
                });
        }
        read_corners(words, set->second, {1, 1, 1, 1});
    }

    /// There is one for each corner, or in a mesh without hard edges perhaps one for each point.
    void read_normals() {
        mesh_.normals = read_array(node_, "normals", [](Words& words, const Units&) {
            const glm::dvec3 normal = take_vector(words);
            return std::abs(normal.x) < kUnlocked ? to_direction(normal) : Vec3();
        });
        if (mesh_.normals.size() == mesh_.points.size() &&
            mesh_.normals.size() != mesh_.corners.size()) {
            const std::vector<Vec3> by_point = std::exchange(mesh_.normals, {});
            std::ranges::transform(mesh_.corners, std::back_inserter(mesh_.normals),
                                   [&](std::uint32_t it) { return by_point[it]; });
        }
        if (!mesh_.normals.empty() && mesh_.normals.size() != mesh_.corners.size()) {
            refuse(node_, "has only some of its normals stored", "unlock its normals");
        }
    }

    const Node& node_;
    Geometry geometry_;
    SceneMesh& mesh_;
    std::vector<Edge> edges_;
    std::map<int, CornerSet<Vec2>> uv_sets_;
    std::map<int, CornerSet<Color>> color_sets_;
};

}  // namespace

Geometry read_stored_mesh(const Node& node) { return StoredMeshReader(node).read(); }

}  // namespace kiln::formats::maya
