#include "formats/maya/primitives.h"

#include <algorithm>
#include <cmath>

#include "formats/maya/primitive_builder.h"

namespace kiln::formats::maya {
namespace {

using glm::dvec2;
using glm::dvec3;

/// Quads between `columns` by `rows` cells, row by row.
template <class CornerAt>
void add_grid(Primitive& shape, int side, int columns, int rows, const CornerAt& at) {
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            shape.add_face(side, {at(column, row), at(column + 1, row), at(column + 1, row + 1),
                                  at(column, row + 1)});
        }
    }
}

Geometry make_plane(Primitive& shape) {
    const dvec2 size(shape.get("width"), shape.get("height"));
    const glm::ivec2 cells{shape.count("subdivisionsWidth", 1),
                           shape.count("subdivisionsHeight", 1)};
    const auto share = [&](int column, int row) { return dvec2(column, row) / dvec2(cells); };
    for (int row = 0; row <= cells.y; ++row) {
        for (int column = 0; column <= cells.x; ++column) {
            const dvec2 place = (share(column, row) - 0.5) * size;
            shape.add_point({place.x, 0, -place.y});
        }
    }
    const dvec2 uv_size = shape.get("createUVs") == 2 ? size / std::max(size.x, size.y) : dvec2(1);
    add_grid(shape, 0, cells.x, cells.y, [&](int column, int row) {
        return Corner{row * (cells.x + 1) + column, share(column, row) * uv_size};
    });
    return shape.finish(0, {1, 2});
}

/// Rows of points run around the front, top, back and bottom. Then come the inner points of the
/// right and the left, from the bottom up and from the back forwards.
class Cube {
public:
    explicit Cube(Primitive& shape)
        : shape_(shape),
          size_(shape.get("width"), shape.get("height"), shape.get("depth")),
          cells_{shape.count("subdivisionsWidth", 1), shape.count("subdivisionsHeight", 1),
                 shape.count("subdivisionsDepth", 1)},
          us_(shape.get("createUVs") == 4 ? std::array{0.125, 0.375, 0.625, 0.875}
                                          : std::array{0.0, 0.33, 0.33 + 1.0 / 3, 1.0}) {}

    Geometry make() {
        add_points();
        int first_row = 0;
        for (int side = 0; side < 4; ++side) {
            const int rows = side % 2 == 0 ? cells_.y : cells_.z;
            add_grid(shape_, side, cells_.x, rows, [&](int column, int row) {
                return Corner{band_point(column, first_row + row),
                              {std::lerp(us_[1], us_[2], 1.0 * column / cells_.x),
                               (side + 1.0 * row / rows) / 4}};
            });
            first_row += rows;
        }
        for (const bool is_right : {true, false}) {
            add_side(is_right);
        }
        return shape_.finish(size_.y, {3, 4});
    }

private:
    int band_rows() const { return 2 * (cells_.y + cells_.z); }
    int band_point(int column, int row) const {
        return row % band_rows() * (cells_.x + 1) + column;
    }

    /// By the steps from the left, from the bottom and from the front.
    void add_point(int column, int up, int back) {
        shape_.add_point((dvec3(column, up, cells_.z - back) / dvec3(cells_) - 0.5) * size_);
    }

    void add_points() {
        for (int row = 0; row < band_rows(); ++row) {
            const int up = std::clamp(std::min(row, 2 * cells_.y + cells_.z - row), 0, cells_.y);
            const int back = std::clamp(std::min(row - cells_.y, band_rows() - row), 0, cells_.z);
            for (int column = 0; column <= cells_.x; ++column) {
                add_point(column, up, back);
            }
        }
        for (const int column : {cells_.x, 0}) {
            for (int up = 1; up < cells_.y; ++up) {
                for (int back = cells_.z - 1; back > 0; --back) {
                    add_point(column, up, back);
                }
            }
        }
    }

    int side_point(bool is_right, int up, int back) const {
        const int column = is_right ? cells_.x : 0;
        if (back == 0 || up == cells_.y) {
            return band_point(column, up + back);
        }
        if (back == cells_.z || up == 0) {
            return band_point(column, band_rows() - up - back);
        }
        const int inner_row = up - 1 + (is_right ? 0 : cells_.y - 1);
        return band_rows() * (cells_.x + 1) + inner_row * (cells_.z - 1) + cells_.z - 1 - back;
    }

    void add_side(bool is_right) {
        const auto at = [&](int up, int back) {
            return Corner{
                side_point(is_right, up, back),
                {std::lerp(us_[is_right ? 2 : 1], us_[is_right ? 3 : 0], 1.0 * back / cells_.z),
                 0.25 * up / cells_.y}};
        };
        for (int up = 0; up < cells_.y; ++up) {
            for (int back = cells_.z; back > 0; --back) {
                const int first = is_right ? back - 1 : back;
                const int second = is_right ? back : back - 1;
                shape_.add_face(is_right ? 4 : 5, {at(up, first), at(up, second),
                                                   at(up + 1, second), at(up + 1, first)});
            }
        }
    }

    Primitive& shape_;
    dvec3 size_;
    glm::ivec3 cells_;
    std::array<double, 4>
        us_;  ///< Of the left's back edge, the front's edges, and the right's back.
};

/// A ring's first point is one step round from X, towards -Z.
dvec2 ring_direction(int column, int around) {
    const double angle = 2 * std::numbers::pi * (column + 1) / around;
    return {std::cos(angle), -std::sin(angle)};
}

void add_ring(Primitive& shape, int around, double radius, double y) {
    for (int column = 0; column < around; ++column) {
        const dvec2 place = ring_direction(column, around) * radius;
        shape.add_point({place.x, y, place.y});
    }
}

Geometry make_sphere(Primitive& shape) {
    const double radius = shape.get("radius");
    const int around = shape.count("subdivisionsAxis", 3);
    const int bands = shape.count("subdivisionsHeight", 3);
    for (int ring = 1; ring < bands; ++ring) {
        const double angle = std::numbers::pi * ring / bands;
        add_ring(shape, around, radius * std::sin(angle), -radius * std::cos(angle));
    }
    const auto at = [&](int column, int ring) {
        return Corner{ring * around + column % around,
                      {1.0 * column / around, (ring + 1.0) / bands}};
    };
    add_grid(shape, 0, around, bands - 2, at);
    for (const int is_top : {0, 1}) {
        const int pole = shape.add_point({0, is_top != 0 ? radius : -radius, 0});
        const int ring = is_top * (bands - 2);
        for (int column = 0; column < around; ++column) {
            shape.add_face(0, {at(column + 1 - is_top, ring),
                               at(column + is_top, ring),
                               {pole, {(column + 0.5) / around, is_top}}});
        }
    }
    return shape.finish(2 * radius, {2});
}

/// One face over a ring. It faces down if it runs backwards.
void add_cap(Primitive& shape, int side, int around, bool is_top,
             const std::function<Corner(int)>& at) {
    std::vector<Corner> corners;
    for (int index = 0; index < around; ++index) {
        corners.push_back(at(is_top ? index : (around - index) % around));
    }
    shape.add_face(side, corners);
}

Geometry make_cylinder(Primitive& shape) {
    constexpr double kCapUv = 0.15625;
    const double height = shape.get("height");
    const int around = shape.count("subdivisionsAxis", 3);
    const int bands = shape.count("subdivisionsHeight", 1);
    const double caps = shape.get("subdivisionsCaps");
    shape.require(caps <= 1 && shape.get("roundCap") == 0,
                  "has round caps, or caps of several rings");
    for (int ring = 0; ring <= bands; ++ring) {
        add_ring(shape, around, shape.get("radius"), height * (1.0 * ring / bands - 0.5));
    }
    // Before Maya 2022, the side's top edge and the caps' centers were a little off.
    const bool is_old = shape.units().maya_version < 2022;
    add_grid(shape, 0, around, bands, [&](int column, int ring) {
        return Corner{ring * around + column % around,
                      {0.375 + 0.25 * column / around,
                       std::lerp(0.3125, is_old ? 0.68843985 : 0.6875, 1.0 * ring / bands)}};
    });
    for (const int is_top : {0, 1}) {
        const dvec2 center(0.5, is_top != 0 ? 1 - kCapUv : kCapUv);
        const auto at = [&](int column) {
            return Corner{is_top * bands * around + column % around,
                          center + ring_direction(column, around) *
                                       dvec2(kCapUv, is_top != 0 ? -kCapUv : kCapUv)};
        };
        if (caps < 1) {
            add_cap(shape, 1 + is_top, around, is_top != 0, at);
            continue;
        }
        const Corner middle{shape.add_point({0, height * (is_top - 0.5), 0}),
                            center - dvec2(0, is_old ? 0.00625 : 0)};
        for (int column = 0; column < around; ++column) {
            shape.add_face(1 + is_top, {at(column + 1 - is_top), at(column + is_top), middle});
        }
    }
    return shape.finish(height, {3});
}

Geometry make_cone(Primitive& shape) {
    const double height = shape.get("height");
    const int around = shape.count("subdivisionsAxis", 3);
    shape.require(shape.get("subdivisionsHeight") == 1 && shape.get("subdivisionsCaps") == 0,
                  "has several rings");
    add_ring(shape, around, shape.get("radius"), -height / 2);
    const Corner tip{shape.add_point({0, height / 2, 0}), {0.5, 1}};
    add_cap(shape, 1, around, false, [&](int column) {
        return Corner{column, dvec2(0.5, 0.25) + ring_direction(column, around) / 4.0};
    });
    const auto at = [&](int column) {
        return Corner{column % around, {0.25 + 0.5 * column / around, 0.5}};
    };
    for (int column = 0; column < around; ++column) {
        shape.add_face(0, {at(column), at(column + 1), tip});
    }
    return shape.finish(height, {3});
}

const std::map<std::string_view, Geometry (*)(Primitive&)> kMakers{
    {"polyCube", [](Primitive& it) { return Cube(it).make(); }},
    {"polyPlane", make_plane},
    {"polySphere", make_sphere},
    {"polyCylinder", make_cylinder},
    {"polyCone", make_cone}};

}  // namespace

bool is_primitive(const Node& node) { return kMakers.contains(node.type); }

Geometry make_primitive(Evaluator& evaluator, const Node& node) {
    Primitive shape(evaluator, node);
    return kMakers.at(node.type)(shape);
}

}  // namespace kiln::formats::maya
