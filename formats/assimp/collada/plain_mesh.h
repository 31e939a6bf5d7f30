#pragma once

#include "formats/assimp/collada/reading.h"

namespace kiln::formats::collada {

/// A list of polygons with one material, such as <triangles>.
struct Primitive {
    std::string symbol;
    std::vector<double> uv_sets;  ///< The file's numbers for them.
    std::vector<double> color_sets;
};

/// A <geometry> as a document from which Assimp reads one mesh for each primitive.
struct PlainMesh {
    std::string document;
    std::vector<Primitive> primitives;
};

/// Checks a <geometry>'s primitives, writes them again, and reports those that are not polygons.
/// Skins and morphs go by the numbers of points, which Assimp forgets. So the document has each
/// point's number in the place of its position. Throws `FormatError`.
PlainMesh write_plain_mesh(const XmlNode& geometry, std::size_t point_count, Reading& reading);

/// Returns the number that a position in such a document stands for.
std::uint32_t point_number(Vec3 position);

}  // namespace kiln::formats::collada
