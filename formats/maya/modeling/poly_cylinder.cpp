// A cylinder's rings run from the bottom's center outwards, up the side, and inwards over the top.
// A prism is a cylinder with sides of a given length, and a helix is one that is wound up.
#include <algorithm>

#include "formats/maya/modeling/primitives.h"
#include "formats/maya/modeling/rings.h"

namespace kiln::formats::maya {
namespace {

class Cylinder {
public:
    Cylinder(Primitive& shape, int around, int bands, double radius, double height)
        : shape_(shape),
          around_(around),
          bands_(bands),
          cap_rings_(shape.count("subdivisionsCaps", 1)),
          radius_(radius),
          height_(height),
          has_old_uvs_(shape.node().units->maya_version < 2022) {}

    void add_parts() {
        shape_.require(!shape_.is_on("roundCap"), "has round caps");
        add_rings();
        add_uvs();
        add_bands(0, cap_rings_ - 1, &Cylinder::on_bottom);
        add_bands(cap_rings_ - 1, bands_, &Cylinder::on_side);
        add_bands(top_rim(), cap_rings_ - 1, &Cylinder::on_top);
        close(false);
        close(true);
    }

private:
    static constexpr double kCapUv = 0.15625;

    int top_rim() const { return cap_rings_ - 1 + bands_; }
    int last_ring() const { return top_rim() + cap_rings_ - 1; }
    int side_uv(int column, int row) const {
        return cap_rings_ * around_ + row * (around_ + 1) + column;
    }

    /// Each of these returns a ring's UV in one part of the cylinder.
    int on_bottom(int column, int ring) const { return ring * around_ + column % around_; }
    int on_side(int column, int ring) const { return side_uv(column, ring - cap_rings_ + 1); }
    int on_top(int column, int ring) const {
        return side_uv(0, bands_ + 1) + (ring - top_rim()) * around_ +
               (2 * around_ - 2 - column) % around_;
    }

    /// Returns a ring's radius as a share of the cylinder's.
    double share_of(int ring) const {
        return std::min({ring + 1, cap_rings_, last_ring() - ring + 1}) * 1.0 / cap_rings_;
    }

    void add_rings() {
        for (int ring = 0; ring <= last_ring(); ++ring) {
            const double up = std::clamp((ring - cap_rings_ + 1.0) / bands_, 0.0, 1.0);
            add_ring(shape_, around_, radius_ * share_of(ring), height_ * (up - 0.5),
                     ring == cap_rings_ - 1 || ring == top_rim());
        }
        for (int vertex = 0; vertex < last_ring() * around_; ++vertex) {
            const int ring = vertex / around_;
            shape_.add_edge(vertex, vertex + around_,
                            is_faceted(around_) && ring >= cap_rings_ - 1 && ring < top_rim());
        }
    }

    void add_cap_uvs(int first_ring, double v) {
        for (int ring = first_ring; ring < first_ring + cap_rings_; ++ring) {
            for (int column = 0; column < around_; ++column) {
                shape_.add_uv(glm::dvec2(0.5, v) +
                              ring_direction(column, around_) * kCapUv * share_of(ring));
            }
        }
    }

    void add_uvs() {
        add_cap_uvs(0, kCapUv);
        const double top = has_old_uvs_ ? 0.68843985 : 0.6875;
        for (int row = 0; row <= bands_; ++row) {
            for (int column = 0; column <= around_; ++column) {
                shape_.add_uv(
                    {0.375 + 0.25 * column / around_, std::lerp(0.3125, top, 1.0 * row / bands_)});
            }
        }
        add_cap_uvs(top_rim(), 1 - kCapUv);
    }

    using UvOf = int (Cylinder::*)(int, int) const;

    MappedVertex at(int column, int ring, UvOf uv_of) const {
        return {ring * around_ + column % around_, (this->*uv_of)(column, ring)};
    }

    void add_bands(int first_ring, int count, UvOf uv_of) {
        shape_.add_grid(around_, count,
                        [&](int column, int row) { return at(column, first_ring + row, uv_of); });
    }

    void close(bool is_top) {
        const auto on_ring = [&](int column) {
            return is_top ? at(column, last_ring(), &Cylinder::on_top)
                          : at(column, 0, &Cylinder::on_bottom);
        };
        if (shape_.number("subdivisionsCaps") < 1) {
            add_cap(shape_, around_, is_top, on_ring);
            return;
        }
        const double v = (is_top ? 1 - kCapUv : kCapUv) - (has_old_uvs_ ? 0.00625 : 0);
        const MappedVertex middle{shape_.add_vertex({0, is_top ? height_ / 2 : -height_ / 2, 0}),
                                  shape_.add_uv({0.5, v})};
        add_fan(shape_, around_, is_top, false, on_ring, [&](int) { return middle; });
    }

    Primitive& shape_;
    int around_;
    int bands_;
    int cap_rings_;  ///< The rim counts as one.
    double radius_;
    double height_;

    /// Before Maya 2022, the side's top edge and the caps' centers were a little off.
    bool has_old_uvs_;
};

}  // namespace

Geometry poly_cylinder(Primitive& shape) {
    const double height = shape.number("height");
    Cylinder(shape, shape.count("subdivisionsAxis", 3), shape.count("subdivisionsHeight", 1),
             shape.number("radius"), height)
        .add_parts();
    return shape.finish(height, {3});
}

Geometry poly_prism(Primitive& shape) {
    shape.require_defaults({"numberOfSides", "subdivisionsHeight", "subdivisionsCaps"});
    const double height = shape.number("length");
    Cylinder(shape, 3, 1, shape.number("sideLength") / std::numbers::sqrt3, height).add_parts();
    return shape.finish(height, {3});
}

Geometry poly_helix(Primitive& shape) {
    shape.require_defaults({"direction", "subdivisionsCaps", "heightBaseline"});
    const int around = shape.count("subdivisionsAxis", 3);
    const int steps = shape.count("subdivisionsCoil", 3);
    const double coils = shape.number("coils");
    shape.require(coils > 0 && std::ceil(coils) - coils <= 0.5, "ends with less than half a coil");
    const int whole_coils = shape.count("coils", std::ceil(coils));
    shape.require(is_faceted(around) && !is_faceted(steps),
                  "has over 12 steps round its wire, or under 13 in a coil");
    const double height = shape.number("height");
    const double radius = shape.number("width") / 2 - shape.number("radius");
    Cylinder(shape, around, whole_coils * steps, shape.number("radius"), 1).add_parts();
    for (glm::dvec3& vertex : shape.vertices()) {
        const double angle = 2 * std::numbers::pi * coils * (vertex.y + 0.5);
        const double out = radius + vertex.x;
        vertex = {out * std::cos(angle), vertex.y * height + vertex.z, -out * std::sin(angle)};
    }
    return shape.finish(height, {3});
}

}  // namespace kiln::formats::maya
