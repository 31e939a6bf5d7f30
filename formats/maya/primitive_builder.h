#pragma once

#include <vector>

#include "formats/maya/evaluator.h"
#include "formats/maya/geometry.h"

namespace kiln::formats::maya {

/// Its UV has V up.
struct Corner {
    int point = 0;
    glm::dvec2 uv;
};

/// A primitive while it is made, standing along Y. An edge between two of its sides is hard.
class Primitive {
public:
    Primitive(Evaluator& evaluator, const Node& node) : evaluator_(evaluator), node_(node) {}

    /// Returns an attribute of the primitive's node. Throws `NeedsMaya` if it is animated.
    double get(std::string_view name) const { return evaluator_.constant(node_, name); }

    /// Returns the units of the node's file.
    const Units& units() const { return *node_.units; }

    /// Returns a number of subdivisions, which is at least `least`. Throws `FormatError` once the
    /// counts multiply to over 4 million.
    int count(std::string_view name, double least);

    /// Throws `NeedsMaya` unless `holds` is true.
    void require(bool holds, std::string_view otherwise) const;

    /// Adds a point, and returns its index.
    int add_point(glm::dvec3 point);

    /// Adds a polygon to one side of the primitive.
    void add_face(int side, const std::vector<Corner>& corners);

    /// Returns the geometry, turned to the node's axis. `known_uvs` are the values of createUVs for
    /// which the corners' UVs are right.
    Geometry finish(double height, std::initializer_list<double> known_uvs) const;

private:
    std::vector<bool> find_hard_edges() const;

    Evaluator& evaluator_;
    const Node& node_;
    double face_estimate_ = 1;
    std::vector<glm::dvec3> points_;
    std::vector<Corner> corners_;
    std::vector<std::uint32_t> sizes_;
    std::vector<int> sides_;
};

}  // namespace kiln::formats::maya
