#pragma once

#include <map>
#include <vector>

#include "formats/maya/geometry/geometry.h"
#include "formats/maya/reading.h"

namespace kiln::formats::maya {

class Materials {
public:
    explicit Materials(Reading& reading) : reading_(reading) {}

    /// The material of each face, or `kNoIndex`.
    using Assignment = std::vector<std::uint32_t>;

    /// Returns the materials of one instance of a mesh. Each material is added to the scene when it
    /// is first met.
    Assignment assignment_of(NodeInstance mesh, const Geometry& geometry);

private:
    std::uint32_t index_of(const Node& group, const Geometry& geometry);

    Reading& reading_;

    /// Each material's index by its surface shader and displacement, which shading groups may
    /// share.
    std::map<std::pair<const Node*, const Node*>, std::uint32_t> indices_;
};

}  // namespace kiln::formats::maya
