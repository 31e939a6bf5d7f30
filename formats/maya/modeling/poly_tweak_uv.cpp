// polyTweakUV holds the UVs that an artist moved, by hand or with Unfold, Layout and the like.
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/modifiers.h"

namespace kiln::formats::maya {
namespace {

void move_uvs(const Options& options, PolyMesh& mesh) {
    options.require(options.node().any_input("uvTweak") == nullptr, "has animated UVs");
    std::vector<glm::dvec2>& uvs = mesh.uv_sets[options.uv_set(mesh)].values;
    for_each_item(options.node(), "uvTweak", [&](std::size_t uv, Words& words, const Units&) {
        const glm::dvec2 offset{words.number(), words.number()};
        options.check(uv < uvs.size() || offset == glm::dvec2(0));
        if (uv < uvs.size()) {
            uvs[uv] += offset;
        }
    });
}

}  // namespace

Modifier poly_tweak_uv() {
    return {"polyTweakUV", {{"uvTweak", "uvtk", Unit::kData}}, move_uvs, VertexUse::kNone};
}

}  // namespace kiln::formats::maya
