#include "formats/maya/shading/materials.h"

#include <algorithm>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/shading/shaders.h"
#include "formats/maya/shading/textures.h"

namespace kiln::formats::maya {
namespace {

/// A mesh stores the list of a group's faces. With history, the faces name their groups instead.
std::vector<std::uint32_t> faces_of_group(const Node* group, const Setting* stored,
                                          const Geometry& geometry) {
    const std::vector<Face>& faces = geometry.poly.faces;
    if (!geometry.groups.contains(group) && stored != nullptr) {
        return read_components(Words(stored->values), faces.size());
    }
    std::vector<std::uint32_t> members;
    for (std::uint32_t face = 0; face < faces.size(); ++face) {
        if (std::ranges::count(faces[face].groups, group) > 0) {
            members.push_back(face);
        }
    }
    return members;
}

}  // namespace

std::uint32_t Materials::index_of(const Node& group, const Geometry& geometry) {
    const Node* shader = source_of(&group, "surfaceShader");
    if (shader == nullptr) {
        return kNoIndex;
    }
    const auto [index, is_new] =
        indices_.try_emplace({shader, source_of(&group, "displacementShader")}, indices_.size());
    if (is_new) {
        reading_.scene.materials.push_back(read_material(group, *shader, geometry, reading_));
    }
    return index->second;
}

Materials::Assignment Materials::assignment_of(NodeInstance mesh, const Geometry& geometry) {
    Assignment assignment(geometry.poly.faces.size(), kNoIndex);
    const Node& node = *mesh.node;
    for (const std::string_view name : {"instObjGroups", "objectGroups"}) {
        const auto end = node.outputs.lower_bound({name, mesh.instance + 1});
        for (auto link = node.outputs.lower_bound({name, mesh.instance}); link != end; ++link) {
            const Node& shading = *link->second.node;
            if (shading.type != "shadingEngine") {
                continue;
            }
            if (name == "instObjGroups") {
                std::ranges::fill(assignment, index_of(shading, geometry));
                continue;
            }
            const int index = link->first.indices[1];
            const Plug* group = node.input({"objectGroupId", mesh.instance, index});
            const std::vector<std::uint32_t> faces = faces_of_group(
                group != nullptr ? group->node : nullptr,
                reading_.evaluator.data(node, {"objectGrpCompList", mesh.instance, index}),
                geometry);
            const std::uint32_t material = faces.empty() ? kNoIndex : index_of(shading, geometry);
            std::ranges::for_each(faces, [&](std::uint32_t it) { assignment[it] = material; });
        }
    }
    return assignment;
}

}  // namespace kiln::formats::maya
