#include "kiln/collision.h"

#include <algorithm>
#include <array>
#include <bit>

#include "kiln/scene.h"

namespace kiln {
namespace {

using PerAxis = std::array<float, 3>;

PerAxis per_axis(Vec3 vector) { return std::bit_cast<PerAxis>(vector); }

/// Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013): space is sheared so that
/// the ray runs along an axis, and an edge then gives the same number for both its triangles.
class RayTest {
public:
    explicit RayTest(const Ray& ray) : origin_(ray.origin) {
        const PerAxis direction = per_axis(ray.direction);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            along_ = std::abs(direction[axis]) > std::abs(direction[along_]) ? axis : along_;
            inverse_[axis] = direction[axis] != 0 ? 1 / direction[axis] : Bounds::kFar;
        }
        slope_ = {direction[(along_ + 1) % 3] * inverse_[along_],
                  direction[(along_ + 2) % 3] * inverse_[along_]};
    }

    bool enters(const Bounds& box, float reach) const {
        constexpr float kRounding = 1.000001F;
        const PerAxis least = per_axis(box.least - origin_);
        const PerAxis most = per_axis(box.most - origin_);
        float entry = 0;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (inverse_[axis] == Bounds::kFar) {
                reach = least[axis] <= 0 && most[axis] >= 0 ? reach : -1;
                continue;
            }
            const float first = least[axis] * inverse_[axis];
            const float second = most[axis] * inverse_[axis];
            entry = std::max(entry, std::min(first, second));
            reach = std::min(reach, std::max(first, second));
        }
        return entry <= reach * kRounding;
    }

    /// Returns the ray's `t` at a triangle, which is negative for a miss.
    float distance_to(Vec3 first, Vec3 second, Vec3 third) const {
        const Vec3 a = sheared(first);
        const Vec3 b = sheared(second);
        const Vec3 c = sheared(third);
        const auto side = [](Vec3 from, Vec3 to) {
            return double{from.x} * to.y - double{from.y} * to.x;
        };
        const std::array sides{side(b, c), side(c, a), side(a, b)};
        const auto [least, most] = std::minmax({sides[0], sides[1], sides[2]});
        const double area = sides[0] + sides[1] + sides[2];
        if ((least < 0 && most > 0) || area == 0) {
            return -1;
        }
        return static_cast<float>((sides[0] * a.z + sides[1] * b.z + sides[2] * c.z) / area);
    }

private:
    Vec3 sheared(Vec3 point) const {
        const PerAxis from_origin = per_axis(point - origin_);
        const float depth = from_origin[along_];
        return {from_origin[(along_ + 1) % 3] - slope_.x * depth,
                from_origin[(along_ + 2) % 3] - slope_.y * depth, depth * inverse_[along_]};
    }

    Vec3 origin_;
    PerAxis inverse_{};
    std::size_t along_ = 0;
    Vec2 slope_;
};

/// Returns the index after a subtree, or 0 if its nodes are out of order or out of bounds.
std::size_t end_of_subtree(const CollisionMesh& mesh, std::size_t index, std::size_t depth) {
    if (index >= mesh.tree.size() || depth >= layout::kMaxTreeDepth) {
        return 0;
    }
    const layout::TreeNode& node = mesh.tree[index];
    if (node.triangle_count > 0) {
        return std::uint64_t{node.first} + node.triangle_count <= mesh.triangles.size() ? index + 1
                                                                                        : 0;
    }
    const bool is_in_order =
        node.first > index && end_of_subtree(mesh, index + 1, depth + 1) == node.first;
    return is_in_order ? end_of_subtree(mesh, node.first, depth + 1) : 0;
}

}  // namespace

bool CollisionMesh::is_valid() const {
    const auto is_in_range = [&](const layout::Triangle& it) {
        return std::max({it[0], it[1], it[2]}) < points.size();
    };
    return std::all_of(triangles.begin(), triangles.end(), is_in_range) &&
           end_of_subtree(*this, 0, 0) == tree.size();
}

Result<Hit> cast_ray(const CollisionMesh& mesh, const Ray& ray) {
    if (mesh.tree.empty() || ray.direction == Vec3()) {
        return Error::kNotFound;
    }
    const RayTest test(ray);
    Hit nearest{.t = ray.reach, .triangle = kNoIndex};
    // This is a stack, and the root is on it.
    std::array<std::uint32_t, layout::kMaxTreeDepth + 1> waiting{};
    for (std::size_t count = 1; count > 0;) {
        const std::uint32_t index = waiting[--count];
        const layout::TreeNode& node = mesh.tree[index];
        if (!test.enters(node.bounds, nearest.t)) {
            continue;
        }
        if (node.triangle_count == 0) {
            const Vec3 to_second =
                mesh.tree[node.first].bounds.least - mesh.tree[index + 1].bounds.least;
            const bool is_first_nearer = dot(to_second, ray.direction) > 0;
            waiting[count++] = is_first_nearer ? node.first : index + 1;
            waiting[count++] = is_first_nearer ? index + 1 : node.first;
        }
        for (std::uint32_t at = node.first; at - node.first < node.triangle_count; ++at) {
            const Vec3 a = mesh.points[mesh.triangles[at][0]];
            const Vec3 b = mesh.points[mesh.triangles[at][1]];
            const Vec3 c = mesh.points[mesh.triangles[at][2]];
            if (const float t = test.distance_to(a, b, c); t >= 0 && t <= nearest.t) {
                nearest = {t, normalized(cross(b - a, c - a)), at};
            }
        }
    }
    return nearest.triangle != kNoIndex ? Result(nearest) : Error::kNotFound;
}

Result<Hit> cast_ray(const Scene& scene, std::span<const Mat4> worlds, Ray ray) {
    if (worlds.size() < scene.node_count()) {
        return Error::kBufferTooSmall;
    }
    Hit nearest;
    for (std::uint32_t index = 0; index < scene.markers().size(); ++index) {
        const Marker& marker = scene.markers()[index];
        const Mat4& world = worlds[marker.node];
        if (marker.kind != MarkerKind::kCollision || determinant(world) == 0) {
            continue;
        }
        const Mat4 to_node = inverse(world);
        const Ray local{transform_point(to_node, ray.origin),
                        transform_direction(to_node, ray.direction), ray.reach};
        if (const Result<Hit> hit = cast_ray(scene.collision_mesh(marker.collision_mesh), local)) {
            nearest = {hit->t, transform_normal(world, hit->normal), hit->triangle, index};
            ray.reach = hit->t;
        }
    }
    return nearest.marker != kNoIndex ? Result(nearest) : Error::kNotFound;
}

}  // namespace kiln
