// polyColorPerVertex holds painted colors, for each face of each vertex.
#include <algorithm>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/modifiers.h"

namespace kiln::formats::maya {
namespace {

/// Returns the place of the node's color set, which it adds if the mesh lacks it.
std::size_t find_color_set(const Options& options, PolyMesh& mesh) {
    const std::string name = stored_text(options.node(), "colorSetName");
    std::vector<ColorSet>& sets = mesh.color_sets;
    const std::size_t set =
        name.empty() ? 0 : std::ranges::find(sets, name, &ColorSet::name) - sets.begin();
    if (set == sets.size()) {
        options.require(set < kMostSets, "makes over 8 color sets");
        sets.push_back({name.empty() ? "colorSet1" : name});
    }
    return set;
}

void paint_corners(const Options& options, PolyMesh& mesh) {
    const std::size_t set = find_color_set(options, mesh);
    for (int face = 0; face < std::ssize(mesh.faces); ++face) {
        for (Corner& corner : mesh.faces[face].corners) {
            const auto color = options.stored_item({"vertexFaceColor", corner.vertex, face});
            const auto alpha = options.stored_item({"vertexFaceAlpha", corner.vertex, face});
            if (color || alpha) {
                options.require(alpha.has_value(), "has a color without an alpha");
                corner.colors[set] =
                    append(mesh.color_sets[set].values,
                           glm::vec4(color.value_or(glm::dvec3(0)), alpha.value_or(kOne).x));
            }
        }
    }
}

}  // namespace

Modifier poly_color_per_vertex() {
    return {"polyColorPerVertex",
            {{"vertexFaceColor?", "vfc?", Unit::kPlain, {}, kRgb, "frgb"},
             {"vertexFaceAlpha", "vfal"},
             {"vertexAlpha", "vxal"},
             {"colorSetName", "cn", Unit::kData},
             {"clamped", "clam"}},
            paint_corners,
            VertexUse::kNone};
}

}  // namespace kiln::formats::maya
