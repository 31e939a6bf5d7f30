// Cameras and lights point along -Z.
#include <fmt/format.h>

#include <algorithm>

#include "formats/maya/graph/stored_values.h"
#include "formats/maya/reading.h"
#include "formats/scene/field_of_view.h"
#include "formats/scene/spline.h"

namespace kiln::formats::maya {
namespace {

const std::map<std::string_view, LightKind> kLights{{"pointLight", LightKind::kPoint},
                                                    {"directionalLight", LightKind::kDirectional},
                                                    {"spotLight", LightKind::kSpot},
                                                    {"areaLight", LightKind::kArea}};

void read_camera(const Node& node, std::uint32_t index, Reading& reading) {
    const auto now = [&](std::string_view name) {
        return reading.still(node, name, reading.evaluator.number(node, name));
    };
    const Vector film = reading.evaluator.vector(node, "FilmAperture");
    const double aspect = film.at(reading.now).x / film.at(reading.now).y;
    Camera camera{.node = index,
                  .forward = reading.space.direction({0, 0, -1}),
                  .up = reading.space.direction({0, 1, 0}),
                  .aspect = static_cast<float>(aspect),
                  .near_distance = reading.space.length(now("nearClipPlane")),
                  .far_distance = reading.space.length(now("farClipPlane"))};
    if (now("orthographic") != 0) {
        camera.height = reading.space.length(now("orthographicWidth") / aspect);
    } else {
        const auto angle = [](glm::dvec3 inches, double focal_length) {
            return field_of_view_from_lens(inches.y, focal_length);
        };
        camera.field_of_view =
            reading.follow(index, "field-of-view",
                           combine(angle, film, reading.evaluator.number(node, "focalLength")));
    }
    reading.scene.cameras.push_back(camera);
    if (reading.evaluator.is_changed(node, "FilmOffset")) {
        reading.omit(fmt::format("the film offset of \"{}\"", node.name),
                     "turn the camera instead");
    }
}

Vec3 color_of(const Node& light, Reading& reading) {
    if (const Plug* source = light.any_input("color");
        source != nullptr && source->node->type == "file") {
        reading.omit(fmt::format("the image in the light \"{}\"", light.name),
                     "give the light a plain color");
        return {1, 1, 1};
    }
    return to_vec3(reading.still(light, "color", reading.evaluator.vector(light, "color")));
}

void read_light(const Node& node, std::uint32_t index, Reading& reading) {
    const auto now = [&](std::string_view name) {
        return reading.still(node, name, reading.evaluator.number(node, name));
    };
    const double cone = now("coneAngle");
    const double fading_cone = cone + 2 * now("penumbraAngle");
    reading.scene.lights.push_back(
        {.node = index,
         .kind = kLights.at(node.type),
         .direction = reading.space.direction({0, 0, -1}),
         .color = color_of(node, reading),
         .intensity =
             reading.follow(index, "intensity", reading.evaluator.number(node, "intensity")),
         .inner_angle = static_cast<float>(std::min(cone, fading_cone)),
         .outer_angle = static_cast<float>(std::max(cone, fading_cone))});
    if (const double power = reading.evaluator.stored_number(node, "decayRate"); power != 0) {
        reading.scene.nodes[index].properties.push_back({.name = "decayRate", .numbers = {power}});
    }
}

/// Reads a curve. It has its degree, spans and form, whether it has weights, its dimension, its
/// knots, and its points.
NurbsCurve read_nurbs(const Setting& setting) {
    Words words(setting.values);
    NurbsCurve curve{static_cast<std::size_t>(words.integer()) + 1};
    words.word();
    words.word();
    const bool has_weights = words.number() != 0;
    const bool is_flat = words.integer() == 2;
    for (int count = words.integer(); count > 0; --count) {
        curve.knots.push_back(words.number());
    }
    // Maya leaves out the outermost two, which have no effect.
    if (!curve.knots.empty()) {
        curve.knots.insert(curve.knots.begin(), double{curve.knots.front()});
        curve.knots.push_back(curve.knots.back());
    }
    for (int count = words.integer(); count > 0; --count) {
        const glm::dvec3 point{words.number(), words.number(), is_flat ? 0 : words.number()};
        curve.points.emplace_back(point * setting.units->centimeters,
                                  has_weights ? words.number() : 1);
    }
    return curve;
}

void read_spline(const Node& node, std::uint32_t index, Reading& reading) {
    const Setting* stored = reading.evaluator.data(node, "cached");
    if (stored != nullptr && node.input("create") == nullptr &&
        std::ranges::count(node.settings, "controlPoints",
                           [](const Setting& it) { return it.attribute.name; }) == 0) {
        reading.scene.splines.push_back(
            make_spline(index, sample_nurbs(read_nurbs(*stored)), reading.space.to_kiln()));
        return;
    }
    // A curve that moves other nodes is a rig's control, and its shape does not matter.
    const Node& owner = *node.parents.front();
    const bool drives =
        std::ranges::any_of(owner.outputs, [](const auto& it) { return it.first.name != "msg"; });
    if (!drives && std::ranges::none_of(owner.children, [](const Node* it) {
            return is_plain_transform(it->type);
        })) {
        reading.scene.omissions.push_back(fmt::format(
            "the curve \"{}\" is left out, since it has history or edits; delete its history",
            owner.name));
    }
}

}  // namespace

void read_other_shapes(Reading& reading) {
    for (const auto& [shape, index] : reading.shapes) {
        const Node& node = *shape.node;
        if (node.type == "camera") {
            read_camera(node, index, reading);
        } else if (kLights.contains(node.type)) {
            read_light(node, index, reading);
        } else if (node.type == "nurbsCurve" && node.parents.front() != nullptr) {
            read_spline(node, index, reading);
        }
    }
}

}  // namespace kiln::formats::maya
