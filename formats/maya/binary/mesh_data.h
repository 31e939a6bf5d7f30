#pragma once

#include "formats/maya/graph/graph.h"

namespace kiln::formats::maya {

/// Sets a mesh's vertices, edges, faces and normals from the data of its MESH chunk, as Maya ASCII
/// sets them. UVs and colors have chunks of their own. Throws `FormatError` if the data is damaged.
void set_mesh_data(Graph& graph, Node& mesh, std::string_view data, const Units& units);

}  // namespace kiln::formats::maya
