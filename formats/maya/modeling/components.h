#pragma once

#include <vector>

#include "formats/maya/graph/words.h"
#include "formats/maya/modeling/poly_mesh.h"

namespace kiln::formats::maya {

/// The parts of a mesh that a node works on, in the order in which it lists them.
struct Components {
    std::vector<int> vertices;
    std::vector<int> edges;
    std::vector<int> faces;
    std::vector<int> uvs;

    /// False if the list names a part that the mesh lacks, or a kind that Kiln does not know.
    bool fits = true;
};

/// Reads a list such as `2 "f[0]" "e[4:7]"`, in which `*` stands for all. The result holds only
/// numbers that the mesh has. `uv_count` is the size of the UV set that is meant.
Components read_component_list(Words words, const PolyMesh& mesh, std::size_t uv_count);

/// Returns, for each of `count` numbers, whether it is listed.
std::vector<bool> mark(const std::vector<int>& numbers, std::size_t count);

}  // namespace kiln::formats::maya
