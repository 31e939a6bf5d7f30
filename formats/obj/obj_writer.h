#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "kiln/skinning.h"

namespace kiln::formats {

struct ObjMesh {
    std::string name;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

/// Returns the meshes as a Wavefront OBJ file, in which V runs up.
std::string write_obj(std::span<const ObjMesh> meshes);

}  // namespace kiln::formats
