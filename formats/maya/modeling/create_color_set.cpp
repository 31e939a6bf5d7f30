// createColorSet adds an empty color set.
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/modeling/modifiers.h"

namespace kiln::formats::maya {
namespace {

void add_color_set(const Options& options, PolyMesh& mesh) {
    options.require(mesh.color_sets.size() < kMostSets, "makes over 8 color sets");
    mesh.color_sets.push_back({stored_text(options.node(), "colorSetName")});
}

}  // namespace

Modifier create_color_set() {
    return {"createColorSet",
            {{"inputPolymesh", "ig", Unit::kData},
             {"output", "og", Unit::kData},
             {"colorSetName", "colos", Unit::kData},
             {"clamped", "clam"}},
            add_color_set,
            VertexUse::kNone};
}

}  // namespace kiln::formats::maya
