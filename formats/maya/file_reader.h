#pragma once

#include "formats/maya/graph.h"
#include "formats/maya/maya_reader.h"

namespace kiln::formats::maya {

struct FileFacts {
    /// Only the outermost file decides these.
    Units units;
    std::optional<bool> is_z_up;

    std::vector<std::string> omissions;
};

/// Adds a file, and all that it refers to, to the graph, which then points into their bytes.
FileFacts read_files(const MayaFile& file, const ReferenceFinder& find_reference, Graph& graph);

}  // namespace kiln::formats::maya
