// A band of rows runs around the front, top, back and bottom. Then come the inner parts of the
// right and the left, from the bottom up and from the back forwards.
#include <algorithm>
#include <cmath>

#include "formats/maya/modeling/primitives.h"

namespace kiln::formats::maya {
namespace {

class Cube {
public:
    explicit Cube(Primitive& shape)
        : shape_(shape),
          size_(shape.number("width"), shape.number("height"), shape.number("depth")),
          cells_{shape.count("subdivisionsWidth", 1), shape.count("subdivisionsHeight", 1),
                 shape.count("subdivisionsDepth", 1)},
          us_(shape.number("createUVs") == 4 ? std::array{0.125, 0.375, 0.625, 0.875}
                                             : std::array{0.0, 0.33, 0.33 + 1.0 / 3, 1.0}) {}

    Geometry make() {
        add_band_vertices();
        add_band_edges();
        shape_.add_grid(cells_.x, band_rows(), [&](int column, int row) {
            return MappedVertex{band_vertex(column, row), band_uv(column, row)};
        });
        for (const bool is_right : {true, false}) {
            add_side_vertices(is_right);
            add_side_edges(is_right);
            add_side_faces(is_right);
        }
        return shape_.finish(size_.y, {3, 4});
    }

private:
    int band_rows() const { return 2 * (cells_.y + cells_.z); }
    int band_uv(int column, int row) const { return row * (cells_.x + 1) + column; }
    int band_vertex(int column, int row) const { return band_uv(column, row % band_rows()); }

    /// Each of the band's four sides takes a quarter of V.
    double band_v(int row) const {
        const int half = row / (cells_.y + cells_.z);
        const double rest = row % (cells_.y + cells_.z);
        return (2 * half + std::min(rest / cells_.y, 1.0) +
                std::max((rest - cells_.y) / cells_.z, 0.0)) /
               4;
    }

    /// Adds a vertex, given its steps from the left, from the bottom and from the front.
    void add_vertex(int column, int up, int back) {
        shape_.add_vertex((glm::dvec3(column, up, cells_.z - back) / glm::dvec3(cells_) - 0.5) *
                          size_);
    }

    void add_band_vertices() {
        for (int row = 0; row <= band_rows(); ++row) {
            const int up = std::clamp(std::min(row, 2 * cells_.y + cells_.z - row), 0, cells_.y);
            const int back = std::clamp(std::min(row - cells_.y, band_rows() - row), 0, cells_.z);
            for (int column = 0; column <= cells_.x; ++column) {
                shape_.add_uv({std::lerp(us_[1], us_[2], 1.0 * column / cells_.x), band_v(row)});
                if (row < band_rows()) {
                    add_vertex(column, up, back);
                }
            }
        }
    }

    void add_band_edges() {
        for (int row = 0; row < band_rows(); ++row) {
            const int rest = row % (cells_.y + cells_.z);
            for (int column = 0; column < cells_.x; ++column) {
                shape_.add_edge(band_vertex(column, row), band_vertex(column + 1, row),
                                rest == 0 || rest == cells_.y);
            }
        }
        for (int row = 0; row < band_rows(); ++row) {
            for (int column = 0; column <= cells_.x; ++column) {
                shape_.add_edge(band_vertex(column, row), band_vertex(column, row + 1),
                                column % cells_.x == 0);
            }
        }
    }

    int side_vertex(bool is_right, int up, int back) const {
        const int column = is_right ? cells_.x : 0;
        if (back == 0 || up == cells_.y) {
            return band_vertex(column, up + back);
        }
        if (back == cells_.z || up == 0) {
            return band_vertex(column, band_rows() - up - back);
        }
        const int inner_row = up - 1 + (is_right ? 0 : cells_.y - 1);
        return band_uv(0, band_rows()) + inner_row * (cells_.z - 1) + cells_.z - 1 - back;
    }

    int side_uv(bool is_right, int up, int back) const {
        if (back == 0) {
            return band_uv(is_right ? cells_.x : 0, up);
        }
        const int row = up + (is_right ? 0 : cells_.y + 1);
        return band_uv(0, band_rows() + 1) + row * cells_.z + cells_.z - back;
    }

    void add_side_vertices(bool is_right) {
        for (int up = 0; up <= cells_.y; ++up) {
            for (int back = cells_.z; back > 0; --back) {
                shape_.add_uv(
                    {std::lerp(us_[is_right ? 2 : 1], us_[is_right ? 3 : 0], 1.0 * back / cells_.z),
                     0.25 * up / cells_.y});
                if (up % cells_.y != 0 && back < cells_.z) {
                    add_vertex(is_right ? cells_.x : 0, up, back);
                }
            }
        }
    }

    void add_side_edges(bool is_right) {
        const auto at = [&](int up, int back) { return side_vertex(is_right, up, back); };
        for (int up = 1; up < cells_.y; ++up) {
            for (int back = cells_.z; back > 0; --back) {
                shape_.add_edge(at(up, back), at(up, back - 1), false);
            }
        }
        for (int up = 0; up < cells_.y; ++up) {
            for (int back = cells_.z - 1; back > 0; --back) {
                shape_.add_edge(at(up, back), at(up + 1, back), false);
            }
        }
    }

    void add_side_faces(bool is_right) {
        const auto at = [&](int up, int back) {
            return MappedVertex{side_vertex(is_right, up, back), side_uv(is_right, up, back)};
        };
        for (int up = 0; up < cells_.y; ++up) {
            for (int back = cells_.z; back > 0; --back) {
                const int first = is_right ? back - 1 : back;
                const int second = is_right ? back : back - 1;
                shape_.add_face(
                    {at(up, first), at(up, second), at(up + 1, second), at(up + 1, first)});
            }
        }
    }

    Primitive& shape_;
    glm::dvec3 size_;
    glm::ivec3 cells_;

    /// The U of the left side's back edge, of the front's two edges, and of the right side's back
    /// edge.
    std::array<double, 4> us_;
};

}  // namespace

Geometry poly_cube(Primitive& shape) { return Cube(shape).make(); }

}  // namespace kiln::formats::maya
