// A face lists its edges, each with its bits inverted if the face runs against it. Lines of `mu`
// and `mc` after it give its corners' UVs and colors in each set.
#include "formats/maya/geometry/stored_mesh.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/scene/normals.h"
#include "formats/scene/space.h"

namespace kiln::formats::maya {
namespace {

/// Maya writes this for a normal that is not locked.
constexpr double kUnlocked = 1e19;

constexpr std::size_t kMostSetsInFile = 1000;

/// Reads an array that has no gaps, so that no index can ask for more memory than the file has
/// bytes.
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

void check_set_count(std::size_t count) {
    if (count > kMostSetsInFile) {
        throw_damaged("a mesh has over 1,000 UV or color sets");
    }
}

class StoredMeshReader {
public:
    explicit StoredMeshReader(const Node& node) : node_(node) {}

    Geometry read() {
        mesh_.vertices = read_array(node_, "vrts", [](Words& words, const Units& units) {
            return take_vector(words) * units.centimeters;
        });
        mesh_.edges = read_array(node_, "edge", [&](Words& words, const Units&) {
            return Edge{{take_vertex(words), take_vertex(words)}, words.integer() == 0};
        });
        read_uv_sets();
        for (const Setting& setting : node_.settings) {
            if (setting.attribute.name == "face") {
                read_faces(Words(setting.values));
            }
        }
        read_normals();
        return {.poly = std::move(mesh_), .omissions = std::move(omissions_)};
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

    int take_vertex(Words& words) const {
        const std::int32_t vertex = words.integer();
        if (vertex < 0 || vertex >= std::ssize(mesh_.vertices)) {
            throw_damaged("a face uses an edge or a vertex that does not exist");
        }
        return vertex;
    }

    void read_face(Words& words) {
        const std::int32_t size = words.integer();
        if (size < 3) {
            throw_damaged("a face has fewer than three corners");
        }
        Face& face = mesh_.faces.emplace_back();
        face.corners.reserve(std::min(size, 64));
        for (std::int32_t corner = 0; corner < size; ++corner) {
            const std::int32_t number = words.integer();
            const int edge = number < 0 ? ~number : number;
            if (edge >= std::ssize(mesh_.edges)) {
                throw_damaged("a face uses an edge or a vertex that does not exist");
            }
            face.corners.push_back({mesh_.edges[edge].vertices[number < 0 ? 1 : 0], edge});
        }
        corner_count_ += size;
    }

    /// Reads the numbers of the last face's UVs or colors, in a set of `count` values.
    void read_corners(Words& words, SetValues Corner::* values, std::size_t set,
                      std::size_t count) {
        if (mesh_.faces.empty() || words.integer() != mesh_.faces.back().size()) {
            throw_damaged("a face has more or fewer UVs or colors than corners");
        }
        for (Corner& corner : mesh_.faces.back().corners) {
            const std::int32_t number = words.integer();
            (corner.*values)[set] = static_cast<std::size_t>(number) < count ? number : kAbsent;
        }
    }

    /// Returns whether a further set fits after `count` others, and reports it otherwise.
    bool has_room(std::size_t count, std::string_view kind, std::string_view name) {
        if (count >= kMostSets) {
            omissions_.push_back(fmt::format(
                R"(the {0} set "{1}" of "{2}" is left out, since a mesh has at most 8; delete a {0} set)",
                kind, name, node_.name));
        }
        return count < kMostSets;
    }

    static void skip_corners(Words& words) {
        for (std::int32_t count = words.integer(); count > 0; --count) {
            words.integer();
        }
    }

    /// Returns the indices at which an array of sets has one of these attributes.
    std::set<int> set_indices(std::string_view name, std::string_view values) const {
        std::set<int> indices;
        for (const Setting& setting : node_.settings) {
            if (setting.attribute.name == name || setting.attribute.name == values) {
                indices.insert(std::max(setting.attribute.indices[0], 0));
            }
        }
        return indices;
    }

    void read_uv_sets() {
        uv_indices_ = set_indices("uvSetName", "uvSetPoints");
        uv_indices_.insert(0);
        check_set_count(uv_indices_.size());
        for (const int index : uv_indices_) {
            UvSet set{index, stored_text(node_, {"uvSetName", index}),
                      read_array(node_, {"uvSetPoints", index}, [](Words& uv, const Units&) {
                          return glm::dvec2{uv.number(), uv.number()};
                      })};
            // An empty set matters only to history, and so does not count against the limit.
            if ((!set.values.empty() || uv_indices_.size() <= kMostSets) &&
                has_room(mesh_.uv_sets.size(), "UV", set.name)) {
                mesh_.uv_sets.push_back(std::move(set));
            }
        }
    }

    void read_uvs(int index, Words& words) {
        if (!uv_indices_.contains(index)) {
            throw_damaged("a face uses a UV set that does not exist");
        }
        const auto set = std::ranges::find(mesh_.uv_sets, index, &UvSet::index);
        if (set == mesh_.uv_sets.end()) {
            skip_corners(words);
            return;
        }
        read_corners(words, &Corner::uvs, set - mesh_.uv_sets.begin(), set->values.size());
    }

    /// Returns how many numbers each color of a set has: 1 for alpha, 3 for RGB, or 4.
    int channels_of(int index) const {
        const auto found = std::ranges::find(node_.settings, Attribute("representation", index),
                                             &Setting::attribute);
        return found != node_.settings.end() ? Words(found->values).integer() : 4;
    }

    std::vector<glm::vec4> read_color_values(int index) const {
        const int channels = channels_of(index);
        return read_array(node_, {"colorSetPoints", index}, [&](Words& words, const Units&) {
            const Vec3 color = channels != 1 ? to_vec3(take_vector(words)) : Vec3{1, 1, 1};
            return glm::vec4(color.x, color.y, color.z, channels != 3 ? words.number() : 1);
        });
    }

    void read_colors(int index, Words& words) {
        const auto [place, is_new] = color_places_.try_emplace(index);
        if (is_new) {
            check_set_count(color_places_.size());
            std::string name = stored_text(node_, {"colorName", index});
            // The sculpting tools keep their masks as colors, which Maya never shows.
            if (name != "SculptFreezeColorTemp" && name != "SculptMaskColorTemp" &&
                has_room(mesh_.color_sets.size(), "color", name)) {
                place->second = mesh_.color_sets.size();
                mesh_.color_sets.push_back({std::move(name), read_color_values(index)});
            }
        }
        if (const std::optional<std::size_t> set = place->second) {
            read_corners(words, &Corner::colors, *set, mesh_.color_sets[*set].values.size());
        } else {
            skip_corners(words);
        }
    }

    /// Returns the number of each corner's normal. Corners share one across soft edges, and the
    /// normals count in the order in which the faces first use them.
    std::vector<std::uint32_t> number_normals() const {
        std::vector<std::uint32_t> sizes;
        std::vector<std::uint32_t> vertices;
        std::vector<bool> is_hard;
        for (const Face& face : mesh_.faces) {
            sizes.push_back(face.size());
            for (const Corner& corner : face.corners) {
                vertices.push_back(corner.vertex);
                is_hard.push_back(mesh_.edges[corner.edge].is_hard);
            }
        }
        std::vector<std::uint32_t> numbers = group_corners(
            sizes, vertices, [&](EdgeSide side, EdgeSide) { return !is_hard[side.corner]; });
        std::vector<std::uint32_t> by_leader(numbers.size(), kNoIndex);
        for (std::uint32_t next = 0; std::uint32_t& number : numbers) {
            std::uint32_t& shared = by_leader[number];
            number = shared = shared != kNoIndex ? shared : next++;
        }
        return numbers;
    }

    /// The list may stop after the last normal that is locked.
    void read_normals() {
        std::vector<Vec3> normals = read_array(node_, "normals", [](Words& words, const Units&) {
            const glm::dvec3 normal = take_vector(words);
            return std::abs(normal.x) < kUnlocked ? to_direction(normal) : Vec3();
        });
        if (mesh_.faces.empty() ||
            std::ranges::all_of(normals, [](Vec3 it) { return it == Vec3(); })) {
            return;
        }
        std::vector<std::uint32_t> numbers(corner_count_);
        std::iota(numbers.begin(), numbers.end(), 0);
        if (normals.size() != corner_count_) {
            numbers = number_normals();
        }
        if (normals.size() > std::ranges::max(numbers) + 1) {
            refuse(node_, "has more normals stored than it uses", "unlock its normals");
        }
        normals.resize(corner_count_);
        std::size_t next = 0;
        for (Face& face : mesh_.faces) {
            for (Corner& corner : face.corners) {
                const Vec3 normal = normals[numbers[next++]];
                corner.normal = {normal.x, normal.y, normal.z};
            }
        }
    }

    const Node& node_;
    PolyMesh mesh_;
    std::vector<std::string> omissions_;
    std::size_t corner_count_ = 0;
    std::set<int> uv_indices_;
    std::map<int, std::optional<std::size_t>>
        color_places_;  ///< In the mesh, by the index in the file.
};

}  // namespace

Geometry read_stored_mesh(const Node& node) { return StoredMeshReader(node).read(); }

}  // namespace kiln::formats::maya
