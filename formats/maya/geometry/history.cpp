#include "formats/maya/geometry/history.h"

#include <algorithm>

#include <glm/matrix.hpp>

#include "formats/maya/evaluation/transform_attributes.h"
#include "formats/maya/geometry/deformers.h"
#include "formats/maya/geometry/stored_mesh.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/poly_separate.h"
#include "formats/maya/modeling/poly_unite.h"
#include "formats/maya/modeling/primitives.h"

namespace kiln::formats::maya {
namespace {

constexpr int kLongestHistory = 500;
constexpr std::size_t kMostHistoryFaces = 8'000'000;

/// Work is counted in faces that pass through a node. History can double it with each polyUnite.
constexpr std::size_t kMostWork = 500'000'000;
constexpr std::size_t kWorkOfNode = 500;

constexpr std::string_view kTooMuch = "is part of too much history";

/// Counts one level of history for as long as it lives.
class DepthGuard {
public:
    explicit DepthGuard(int& depth) : depth_(++depth) {}
    DepthGuard(const DepthGuard&) = delete;
    DepthGuard& operator=(const DepthGuard&) = delete;
    ~DepthGuard() { --depth_; }

private:
    int& depth_;
};

/// Counts a mesh among those that stay in memory while other history is evaluated.
void hold(const Options& options, const PolyMesh& mesh, std::size_t& held_faces) {
    options.require(held_faces + mesh.faces.size() <= kMostHistoryFaces, kTooMuch);
    held_faces += mesh.faces.size();
}

/// Counts meshes as held in memory, for as long as it lives.
class HeldMeshes {
public:
    explicit HeldMeshes(std::size_t& held_faces) : held_faces_(held_faces) {}
    HeldMeshes(const HeldMeshes&) = delete;
    HeldMeshes& operator=(const HeldMeshes&) = delete;
    ~HeldMeshes() { held_faces_ -= own_faces_; }

    void add(const Options& options, const PolyMesh& mesh) {
        hold(options, mesh, held_faces_);
        own_faces_ += mesh.faces.size();
    }

private:
    std::size_t& held_faces_;
    std::size_t own_faces_ = 0;
};

bool is_deformer(std::string_view type) {
    return type == "tweak" || type == "skinCluster" || type == "blendShape";
}

void require_undeformed(const Options& options, const Geometry& geometry) {
    options.require(geometry.skin == nullptr && geometry.mesh.shapes.empty(), "follows a deformer");
}

/// Returns the offsets by which an artist has moved vertices. Of two for one vertex, the later
/// counts.
std::vector<glm::dvec3> read_offsets(Evaluator& evaluator, const Node& node, const Attribute& array,
                                     std::size_t count) {
    const bool is_mesh = node.type == "mesh";
    std::vector<glm::dvec3> offsets(count);
    const auto part_of = [&](const Attribute& attribute) -> double* {
        const auto point = static_cast<std::size_t>(attribute.indices[is_mesh ? 0 : 1]);
        const bool is_part = attribute.name == (is_mesh ? "pnt" : "Vertex") && attribute.part >= 0;
        return is_part && point < count ? &offsets[point][attribute.part] : nullptr;
    };
    for_each_item(node, array, [&](std::size_t point, Words& words, const Units& units) {
        const glm::dvec3 offset = take_vector(words) * units.centimeters;
        if (point < count) {
            offsets[point] = offset;
        }
    });
    for (const Setting& setting : node.settings) {
        if (double* part = part_of(setting.attribute); part != nullptr) {
            *part = Words(setting.values).number() * setting.units->centimeters;
        }
    }
    // A key that was set while vertices were selected leaves curves that never move them.
    for (const auto& [attribute, source] : node.inputs) {
        double* part = part_of(attribute);
        if (attribute.name == array.name ||
            (part != nullptr && evaluator.number(node, attribute).varies())) {
            refuse(node, "has animated vertices", "turn them into a blend shape");
        }
        if (part != nullptr) {
            *part = evaluator.constant(node, attribute);
        }
    }
    return offsets;
}

void apply_offsets(Evaluator& evaluator, const Node& node, const Attribute& array,
                   Geometry& geometry) {
    std::vector<glm::dvec3>& points = geometry.poly.vertices;
    const std::vector<glm::dvec3> offsets = read_offsets(evaluator, node, array, points.size());
    // Maya leaves tiny offsets behind when vertices are moved there and back.
    const bool moves =
        std::ranges::any_of(offsets, [](glm::dvec3 it) { return glm::length(it) > 1e-5; });
    if (moves && geometry.skin != nullptr) {
        refuse(node, "moves vertices after the skin", kDeleteHistory);
    }
    if (moves && node.type != "mesh" && node.units->centimeters != 1) {
        refuse(node, "is in a scene that is not in centimeters",
               "set the working unit to centimeters");
    }
    std::ranges::transform(points, offsets, points.begin(), std::plus());
}

void apply_transform(Evaluator& evaluator, const Node& node, Geometry& geometry) {
    const Matrix stored = evaluator.matrix(node, "transform");
    const glm::dmat4 matrix = evaluator.constant(node, "invertTransform") != 0
                                  ? safe_inverse(stored.at(0))
                                  : stored.at(0);
    if (stored.varies() || geometry.skin != nullptr || !geometry.mesh.shapes.empty() ||
        !(glm::determinant(matrix) > 0)) {
        refuse(node, "mirrors the mesh, moves, or follows a deformer", kDeleteHistory);
    }
    transform_mesh(matrix, geometry.poly);
}

/// Makes the listed faces or vertices the members of a group.
void apply_group(const Options& options, Geometry& geometry) {
    const Plug* group = options.node().input("groupId");
    const Setting* list = options.evaluator().data(options.node(), "inputComponents");
    if (group == nullptr || list == nullptr) {
        return;
    }
    geometry.groups[group->node] = list;
    std::vector<Face>& faces = geometry.poly.faces;
    std::ranges::for_each(faces, [&](Face& it) { std::erase(it.groups, group->node); });
    for (const int face : read_component_list(Words(list->values), geometry.poly, 0).faces) {
        faces[face].groups.push_back(group->node);
    }
}

}  // namespace

Geometry History::of_mesh(const Node& mesh) {
    Geometry geometry =
        mesh.input("inMesh") != nullptr ? flowing_into(mesh, "inMesh") : read_stored_mesh(mesh);
    // With a tweak node, the offsets are kept there.
    if (mesh.input("tweakLocation") == nullptr) {
        apply_offsets(evaluator_, mesh, "pnts", geometry);
    }
    return geometry;
}

bool History::knows(std::string_view type) {
    constexpr std::array kOthers{"mesh", "groupParts", "transformGeometry", "polyUnite",
                                 "polySeparate"};
    return std::ranges::count(kOthers, type) > 0 || is_deformer(type) ||
           find_primitive(type) != nullptr || find_modifier(type) != nullptr;
}

Geometry History::flowing_into(const Node& node, const Attribute& attribute) {
    const Plug* source = node.input(attribute);
    if (source == nullptr) {
        refuse(node, "has lost its input", kDeleteHistory);
    }
    const DepthGuard guard(depth_);
    if (depth_ > kLongestHistory) {
        refuse(node, "has a history that goes round, or is over 500 nodes long", kDeleteHistory);
    }
    const Options options(evaluator_, node);
    options.require(work_ <= kMostWork, kTooMuch);
    Geometry geometry = flowing_from(*source);
    work_ += kWorkOfNode + geometry.poly.faces.size();
    options.require(work_ <= kMostWork && geometry.poly.faces.size() <= kMostHistoryFaces,
                    kTooMuch);
    return geometry;
}

Geometry History::flowing_from(const Plug& plug) {
    const Node& node = *plug.node;
    if (node.type == "mesh") {
        return of_mesh(node);
    }
    if (const PrimitiveMaker make = find_primitive(node.type); make != nullptr) {
        Primitive shape(evaluator_, node);
        shape.require_known();
        shape.require_defaults({"nodeState"});
        return make(shape);
    }
    if (const Modifier* modifier = find_modifier(node.type); modifier != nullptr) {
        return modified(node, *modifier);
    }
    if (node.type == "polyUnite") {
        return united(node);
    }
    if (node.type == "polySeparate") {
        return separated(node, plug.attribute.indices[0]);
    }
    if (is_deformer(node.type)) {
        return deformed(node, plug.attribute.indices[0]);
    }
    if (!knows(node.type)) {
        const bool deforms = plug.attribute.indices[0] != Attribute::kNone;
        refuse(node, "",
               deforms ? "delete it, or turn it into a skin or a blend shape" : kDeleteHistory);
    }
    Geometry geometry = flowing_into(node, "inputGeometry");
    if (node.type == "transformGeometry") {
        apply_transform(evaluator_, node, geometry);
    } else {
        apply_group({evaluator_, node}, geometry);
    }
    return geometry;
}

Geometry History::modified(const Node& node, const Modifier& modifier) {
    Geometry geometry = flowing_into(node, "inputPolymesh");
    const Options options(evaluator_, node);
    if (modifier.vertex_use != VertexUse::kNone) {
        require_undeformed(options, geometry);
    }
    run_modifier(modifier, options, geometry.poly);
    return geometry;
}

Geometry History::united(const Node& node) {
    const Options options(evaluator_, node);
    options.require_known();
    options.require_defaults({"nodeState"});
    Geometry whole;
    HeldMeshes held(held_faces_);
    for (const int index : evaluator_.indices_of(node, "inputPoly")) {
        Geometry part = flowing_into(node, {"inputPoly", index});
        require_undeformed(options, part);
        held.add(options, part.poly);
        unite(options, index, std::move(part.poly), whole.poly);
        whole.groups.merge(part.groups);
        std::ranges::move(part.omissions, std::back_inserter(whole.omissions));
    }
    return whole;
}

Geometry History::separated(const Node& node, int index) {
    const Options options(evaluator_, node);
    if (!shells_.contains(&node)) {
        options.require_known();
        options.require_defaults({"nodeState"});
        const Geometry whole = flowing_into(node, "inputPoly");
        require_undeformed(options, whole);
        hold(options, whole.poly, held_faces_);
        for (PolyMesh& shell : separate(options, whole.poly)) {
            shells_[&node].push_back({.poly = std::move(shell), .omissions = whole.omissions});
        }
    }
    options.check(index >= 0 && index < std::ssize(shells_[&node]));
    return shells_[&node][index];
}

Geometry History::deformed(const Node& deformer, int index) {
    Geometry geometry = flowing_into(deformer, {"inputGeometry", index});
    const Number envelope = evaluator_.number(deformer, "envelope");
    if (evaluator_.constant(deformer, "nodeState") != 0 ||
        (!envelope.varies() && envelope.at(0) == 0)) {
        return geometry;
    }
    if (deformer.type == "blendShape") {
        const auto target = [&](const Plug& it) -> const Geometry& {
            const auto known = targets_.find(it);
            return known != targets_.end() ? known->second : targets_[it] = flowing_from(it);
        };
        const DepthGuard guard(depth_);
        if (depth_ > kLongestHistory) {
            refuse(deformer, "is its own target", "delete it");
        }
        add_blend_shapes(evaluator_, deformer, index, target, geometry);
    } else if (deformer.type == "tweak" && evaluator_.constant(deformer, "envelope") == 1) {
        apply_offsets(evaluator_, deformer, {"vertex", index}, geometry);
    } else if (deformer.type == "skinCluster" && geometry.skin == nullptr) {
        add_skin(evaluator_, deformer, geometry);
    } else {
        refuse(deformer, "is a second skin, or only partly on", "merge or delete it");
    }
    return geometry;
}

}  // namespace kiln::formats::maya
