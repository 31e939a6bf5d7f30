#include "formats/assimp/3ds/cameras_and_lights.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <limits>

#include "formats/assimp/3ds/keyframer.h"

namespace kiln::formats::studio {
namespace {

Vec3 in_node(const glm::dvec3& direction, const Mount& mount, const Space& space) {
    return space.direction(glm::inverse(glm::dmat3(mount.world)) * direction);
}

glm::dvec3 aim(const glm::dvec3& from, const glm::dvec3& to) {
    return from == to ? glm::dvec3(0, 1, 0) : glm::normalize(to - from);
}

}  // namespace

void read_camera(Bytes content, const Mount& mount, const Space& space, Scene& scene) {
    // The file's "lens" is this number over the angle in degrees. It has no clipping planes.
    constexpr double kLensTimesAngle = 2400;
    constexpr double kNearDistance = 0.1;
    Values values(content);
    const glm::dvec3 position = values.vector();
    const glm::dvec3 forward = aim(position, values.vector());
    const double roll = glm::radians(values.real());
    const double lens = values.real();
    const glm::dvec3 above =
        forward.x == 0 && forward.y == 0 ? glm::dvec3(0, 1, 0) : glm::dvec3(0, 0, 1);
    const glm::dvec3 up =
        glm::angleAxis(-roll, forward) * glm::cross(glm::cross(forward, above), forward);
    scene.cameras.push_back(
        {.node = mount.node,
         .target = mount.target,
         .forward = in_node(forward, mount, space),
         .up = in_node(up, mount, space),
         .field_of_view = vertical_angle(lens > 0 ? std::min(kLensTimesAngle / lens, 175.0) : 45),
         .aspect = static_cast<float>(kCameraAspect),
         .near_distance = space.length(kNearDistance),
         .far_distance = std::numeric_limits<float>::infinity()});
}

void read_light(Bytes content, const Mount& mount, const Space& space, Scene& scene) {
    using enum Tag;
    const std::string owner = "the light \"" + scene.nodes[mount.node].name + "\"";
    Values values(content);
    const glm::dvec3 position = values.vector();
    const Chunks chunks(values);
    Light light{
        .node = mount.node,
        .direction = {0, -1, 0},
        .color = to_vec3(chunks.color(1)),
        .intensity = chunks.has(kLightOff) ? 0 : static_cast<float>(chunks.real(kMultiplier, 1))};
    if (chunks.has(kSpotlight)) {
        Values spot(chunks[kSpotlight]);
        light.kind = LightKind::kSpot;
        light.target = mount.target;
        light.direction = in_node(aim(position, spot.vector()), mount, space);
        light.inner_angle = static_cast<float>(glm::radians(spot.real()));
        light.outer_angle = static_cast<float>(glm::radians(spot.real()));
        // These chunks steer the renderer's shadows, shape a rectangular spot, or show in the
        // editor.
        Chunks(spot).omit_others(
            {}, {0x4627, 0x4630, 0x4640, 0x4641, 0x4650, 0x4652, 0x4656, 0x4657, 0x4658}, owner,
            scene.omissions);
    }
    // The numbered chunk is the range at which the light starts to fade.
    chunks.omit_others({kColorFloat, kColorBytes, kLinearColorBytes, kLinearColorFloat, kSpotlight,
                        kLightOff, kAttenuate, kOuterRange, kMultiplier},
                       {0x4659}, owner, scene.omissions);
    scene.lights.push_back(light);
    scene.light_ranges.push_back(chunks.has(kAttenuate) ? space.length(chunks.real(kOuterRange, 0))
                                                        : 0);
}

}  // namespace kiln::formats::studio
