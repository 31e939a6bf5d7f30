// polyTweak holds the vertices that an artist moved between two other edits. Its offsets are in
// centimeters, whatever the working unit.
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/modifiers.h"

namespace kiln::formats::maya {
namespace {

constexpr std::string_view kAnimated = "has animated vertices";

/// A key that was set while vertices were selected leaves curves that hold the stored offsets.
void require_still_keys(const Options& options, const std::vector<glm::dvec3>& offsets) {
    for (const auto& [attribute, source] : options.node().inputs) {
        const auto vertex = static_cast<std::size_t>(attribute.indices[0]);
        if (attribute.name == "offset" && vertex < offsets.size()) {
            options.require(attribute.part >= 0, kAnimated);
            const Number keys = options.evaluator().number(options.node(), attribute);
            options.require(
                !keys.varies() && std::abs(keys.at(0) - offsets[vertex][attribute.part]) < 1e-5,
                kAnimated);
        }
    }
}

void move_vertices(const Options& options, PolyMesh& mesh) {
    const Node& node = options.node();
    options.require(node.any_input("tweak") == nullptr && !options.is_stored("offset"), kAnimated);
    std::vector<glm::dvec3> offsets(mesh.vertices.size());
    for_each_item(node, "tweak", [&](std::size_t vertex, Words& words, const Units&) {
        const glm::dvec3 offset = take_vector(words);
        // Maya keeps the offsets of vertices that are gone.
        if (vertex < mesh.vertices.size()) {
            mesh.vertices[vertex] += offset;
            offsets[vertex] = offset;
        }
    });
    require_still_keys(options, offsets);
}

}  // namespace

Modifier poly_tweak() {
    return {
        "polyTweak", {{"tweak", "tk", Unit::kData}, {"offset?", "t?", Unit::kData}}, move_vertices};
}

}  // namespace kiln::formats::maya
