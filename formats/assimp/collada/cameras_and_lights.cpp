#include "formats/assimp/collada/cameras_and_lights.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

#include "formats/scene/field_of_view.h"

namespace kiln::formats::collada {
namespace {

/// Half the width or height that a camera sees: at a distance of 1, unless it is orthographic.
double half_extent(const XmlNode& lens, const std::string& axis) {
    return lens.name == "orthographic"
               ? number_in(child(lens, axis + "mag"), 0)
               : std::tan(glm::radians(number_in(child(lens, axis + "fov"), 0)) / 2);
}

/// A lens gives one or two of its width, its height and their ratio.
void read_lens(const XmlNode& lens, std::uint32_t node, Reading& reading) {
    const Space& space = reading.space;
    const double width = half_extent(lens, "x");
    const double given_height = half_extent(lens, "y");
    const double aspect = width > 0 && given_height > 0 ? width / given_height
                                                        : number_in(child(lens, "aspect_ratio"), 0);
    const double ratio = aspect > 0 ? aspect : 1;
    const double height = given_height > 0 ? given_height : width / ratio;
    Camera camera{.node = node,
                  .forward = space.direction({0, 0, -1}),
                  .up = space.direction({0, 1, 0}),
                  .aspect = static_cast<float>(aspect),
                  .near_distance = space.length(number_in(child(lens, "znear"), 0.1)),
                  .far_distance = space.length(
                      number_in(child(lens, "zfar"), std::numeric_limits<double>::infinity()))};
    if (lens.name == "orthographic") {
        camera.height = space.length(2 * height);
    } else {
        camera.field_of_view = static_cast<float>(2 * std::atan(height));
        const XmlNode& angle = child(lens, given_height > 0 ? "yfov" : "xfov");
        const auto to_vertical = [shrink = given_height > 0 ? 1 : ratio](double degrees) {
            return field_of_view_from_horizontal(degrees, shrink);
        };
        reading.drivables.insert(
            {{&angle, 0}, {node, "field-of-view", number_in(angle, 0), to_vertical}});
    }
    reading.scene.cameras.push_back(camera);
}

void read_camera(const XmlNode& camera, std::uint32_t node, Reading& reading) {
    const XmlNode& common = child(child(camera, "optics"), "technique_common");
    const XmlNode& lens =
        child(common, exists(child(common, "orthographic")) ? "orthographic" : "perspective");
    if (half_extent(lens, "x") > 0 || half_extent(lens, "y") > 0) {
        read_lens(lens, node, reading);
    } else {
        reading.omit(
            fmt::format("the camera \"{}\", which has no field of view,", name_of(camera)));
    }
    if (number_in(extra(camera, "shiftx"), 0) != 0 || number_in(extra(camera, "shifty"), 0) != 0) {
        reading.omit(fmt::format("the lens shift of the camera \"{}\"", name_of(camera)));
    }
}

/// The standard has one angle and an exponent. Programs add their own second angle.
void read_cone(const XmlNode& element, const XmlNode& spot, Light& light) {
    const double angle = number_in(child(spot, "falloff_angle"), 180);
    const auto added = [&](std::string_view name, double absent) {
        return number_in(extra(element, name), absent);
    };
    const double outer =
        added("outer_cone",
              added("decay_falloff", added("falloff", angle + 2 * added("penumbra_angle", 0))));
    const bool fades = outer == angle && number_in(child(spot, "falloff_exponent"), 0) > 0;
    const double inner = added("hotspot_beam", angle * (1 - added("spotblend", fades ? 1 : 0)));
    light.inner_angle = static_cast<float>(glm::radians(std::min(inner, outer)));
    light.outer_angle = static_cast<float>(glm::radians(std::max(inner, outer)));
}

void read_light(const XmlNode& element, std::uint32_t node, Reading& reading) {
    const XmlNode& common = child(element, "technique_common");
    reading.omit_others(common, {"ambient", "directional", "point", "spot"});
    const XmlNode& shape = common.children.empty() ? common : common.children.front();
    std::vector<double> color = numbers_in(child(shape, "color"));
    color.resize(3, 1);
    std::vector<SceneProperty>& properties = reading.scene.nodes[node].properties;
    if (shape.name == "ambient") {
        properties.push_back({"ambient-light", "", color});
        return;
    }
    // Blender multiplies the color by the power.
    const double peak = std::max(1.0, std::ranges::max(color));
    const XmlNode& intensity = extra(element, "intensity");
    Light light{.node = node,
                .kind = shape.name == "directional" ? LightKind::kDirectional : LightKind::kPoint,
                .direction = reading.space.direction({0, 0, -1}),
                .color = to_vec3(glm::dvec3(color[0], color[1], color[2]) / peak),
                .intensity = static_cast<float>(peak * number_in(intensity, 1))};
    if (shape.name == "spot") {
        light.kind = LightKind::kSpot;
        read_cone(element, shape, light);
    }
    if (light.kind != LightKind::kDirectional) {
        const double meter = reading.space.length(1);
        properties.push_back(
            {"attenuation",
             "",
             {number_in(child(shape, "constant_attenuation"), 1),
              number_in(child(shape, "linear_attenuation"), 0) / meter,
              number_in(child(shape, "quadratic_attenuation"), 0) / meter / meter}});
    }
    reading.drivables.insert(
        {{&intensity, 0},
         {node, "intensity", number_in(intensity, 1), [peak](double it) { return it * peak; }}});
    reading.scene.lights.push_back(light);
}

}  // namespace

void read_cameras_and_lights(std::uint32_t node, Reading& reading) {
    const XmlNode& element = *reading.nodes[node].element;
    for (const XmlNode& instance : children(element, "instance_camera")) {
        if (const XmlNode& camera = reading.resolve(instance, "camera"); exists(camera)) {
            read_camera(camera, node, reading);
        }
    }
    for (const XmlNode& instance : children(element, "instance_light")) {
        if (const XmlNode& light = reading.resolve(instance, "light"); exists(light)) {
            read_light(light, node, reading);
        }
    }
}

}  // namespace kiln::formats::collada
