#include "formats/fbx/attributes.h"

#include <fmt/format.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/fbx/arrays.h"
#include "formats/fbx/property_values.h"
#include "formats/fbx/transforms.h"
#include "formats/scene/field_of_view.h"
#include "formats/scene/spline.h"

namespace kiln::formats::fbx {
namespace {

bool is_animated(const Object& object, std::string_view property) {
    return std::ranges::any_of(object.sources, [&](const Link& it) {
        return it.property == property && it.object->first_source("AnimationCurve") != nullptr;
    });
}

/// A camera states one angle or its focal length, and its film gives the rest.
std::pair<std::string_view, std::function<double(double)>> vertical_angle(const Properties& camera,
                                                                          double aspect) {
    enum ApertureMode { kBothAngles, kHorizontal, kVertical, kFocalLength };
    const double film = camera.number("FilmHeight", 0.612);
    switch (camera.integer("ApertureMode", kVertical)) {
        case kBothAngles: return {"FieldOfViewY", [](double it) { return glm::radians(it); }};
        case kHorizontal:
            return {"FieldOfView",
                    [aspect](double it) { return field_of_view_from_horizontal(it, aspect); }};
        case kFocalLength:
            return {"FocalLength", [film](double it) { return field_of_view_from_lens(film, it); }};
        default: return {"FieldOfView", [](double it) { return glm::radians(it); }};
    }
}

std::vector<glm::dvec3> nurbs_points(const Record& record, bool is_closed) {
    NurbsCurve curve{static_cast<std::size_t>(record.child("Order").value().integer),
                     {},
                     read_reals(record.child("KnotVector"))};
    const std::vector<double> numbers = read_reals(record.child("Points"));
    for (std::size_t at = 0; at + 4 <= numbers.size(); at += 4) {
        curve.points.push_back(glm::make_vec4(&numbers[at]));
    }
    // A closed curve has knots for its first points again, and does not repeat those.
    for (std::size_t at = 0; is_closed && at < curve.points.size() &&
                             curve.points.size() + curve.order < curve.knots.size();
         ++at) {
        curve.points.push_back(curve.points[at]);
    }
    return sample_nurbs(curve);
}

class AttributeReader {
public:
    AttributeReader(Reading& reading, std::uint32_t node)
        : reading_(reading), scene_(reading.scene), node_(node), model_(*reading.models[node]) {}

    void read() {
        read_user_properties();
        add_if_animated("visibility", {&model_, "Visibility"});
        if (const Object* camera = model_.first_source("NodeAttribute", "Camera")) {
            read_camera(*camera);
        }
        if (const Object* light = model_.first_source("NodeAttribute", "Light")) {
            read_light(*light);
        }
        for (const Object* geometry : model_.sources_of("Geometry")) {
            read_curves(*geometry);
        }
    }

private:
    void add_if_animated(std::string name, const ChannelSource& source) {
        if (is_animated(*source.object, source.property)) {
            reading_.add_channel(node_, std::move(name), source);
        }
    }

    void read_user_properties() {
        for (const Record& record : model_.properties.own()) {
            const std::string_view name = record.value().bytes;
            if (!is_user_property(record)) {
                continue;
            }
            const SceneProperty& property =
                scene_.nodes[node_].properties.emplace_back(read_property(record));
            if (property.numbers.size() == 1) {
                add_if_animated(property.name, {&model_, name});
            }
        }
    }

    std::uint32_t target() const {
        const auto link = std::ranges::find(model_.sources, "LookAtProperty", &Link::property);
        return link != model_.sources.end() ? reading_.node_of(link->object) : kNoIndex;
    }

    /// An FBX camera looks along X.
    void read_camera(const Object& object) {
        constexpr double kOrthographicHeight = 30;
        const Properties& properties = object.properties;
        const Space& space = reading_.space;
        const double film_aspect =
            properties.number("FilmWidth", 0.816) / properties.number("FilmHeight", 0.612);
        const double aspect = std::isnormal(film_aspect) ? film_aspect : 1;
        Camera camera{
            .node = node_,
            .target = target(),
            .forward = space.direction({1, 0, 0}),
            .up = space.direction({0, 1, 0}),
            .aspect = static_cast<float>(aspect),
            .near_distance = space.length(properties.number("NearPlane", 10) / reading_.top_scale),
            .far_distance = space.length(properties.number("FarPlane", 4000) / reading_.top_scale)};
        if (properties.integer("CameraProjectionType") == 1) {
            // Blender gives the width, in meters.
            const double zoom = properties.number("OrthoZoom", 1);
            camera.height = reading_.program == Program::kBlender
                                ? static_cast<float>(zoom / aspect)
                                : space.length(zoom * kOrthographicHeight);
        } else {
            const auto [property, to_angle] = vertical_angle(properties, aspect);
            camera.field_of_view = static_cast<float>(to_angle(properties.number(property, 35)));
            add_if_animated("field-of-view", {&object, property, to_angle});
        }
        scene_.cameras.push_back(camera);
        for (const char* name : {"FilmOffsetX", "FilmOffsetY", "Roll"}) {
            if (std::abs(properties.number(name)) > 0.01) {
                reading_.omit_kind(fmt::format("a camera's {}", name), model_.name,
                                   "turn the camera instead");
            }
        }
    }

    /// An FBX light shines down.
    void read_light(const Object& object) {
        const Properties& properties = object.properties;
        const bool is_on = properties.integer("CastLight", 1) != 0;
        const auto from_percent = [is_on](double it) { return is_on ? it / 100 : 0; };
        const auto angle = [&](std::string_view name, double absent) {
            return static_cast<float>(glm::radians(properties.number(name, absent)));
        };
        scene_.lights.push_back(
            {.node = node_,
             .target = target(),
             .kind = static_cast<LightKind>(
                 std::clamp<std::int64_t>(properties.integer("LightType"), 0, 3)),
             .direction = reading_.space.direction({0, -1, 0}),
             .color = to_vec3(properties.vector("Color", glm::dvec3(1))),
             .intensity = static_cast<float>(from_percent(properties.number("Intensity", 100))),
             .inner_angle = angle("InnerAngle", 0),
             .outer_angle = angle("OuterAngle", 45)});
        add_if_animated("intensity", {&object, "Intensity", from_percent});
        read_falloff(properties);
    }

    void read_falloff(const Properties& light) {
        constexpr std::int64_t kVolume = 4;
        if (light.integer("EnableFarAttenuation") != 0) {
            scene_.light_ranges.resize(scene_.lights.size());
            scene_.light_ranges.back() = reading_.space.length(
                std::max(0.0, light.number("FarAttenuationEnd")) / reading_.top_scale);
        }
        if (const std::int64_t power = light.integer("DecayType"); power != 0) {
            scene_.nodes[node_].properties.push_back(
                {.name = "decayRate", .numbers = {static_cast<double>(power)}});
        }
        if (light.integer("LightType") >= kVolume) {
            reading_.omit_kind("the shape of a volume light", model_.name, "use a point light");
        }
    }

    void read_curves(const Object& geometry) {
        const Record& record = *geometry.record;
        if (geometry.subtype == "NurbsCurve") {
            add_spline(nurbs_points(record, record.child("Form").value().bytes != "Open"));
        } else if (geometry.subtype == "Line") {
            read_lines(record);
        } else if (geometry.subtype != "Mesh") {
            scene_.omissions.push_back(
                fmt::format("the surface of \"{}\" is left out, since it is NURBS or a patch; "
                            "convert it to polygons",
                            model_.name));
        }
    }

    /// A line's last point has its bits inverted.
    void read_lines(const Record& record) {
        const std::vector<double> numbers = read_reals(record.child("Points"));
        std::vector<glm::dvec3> points;
        for (const std::int64_t index : read_integers(record.child("PointsIndex"))) {
            const auto point = static_cast<std::size_t>(index < 0 ? ~index : index);
            if (point >= numbers.size() / 3) {
                throw_damaged("a line uses a point that does not exist");
            }
            points.push_back(glm::make_vec3(&numbers[point * 3]));
            if (index < 0) {
                add_spline(std::exchange(points, {}));
            }
        }
        add_spline(points);
    }

    void add_spline(const std::vector<glm::dvec3>& points) {
        if (!points.empty()) {
            scene_.splines.push_back(
                make_spline(node_, points, reading_.space.to_kiln() * geometric_transform(model_)));
        }
    }

    Reading& reading_;
    Scene& scene_;
    std::uint32_t node_;
    const Object& model_;
};

}  // namespace

void read_attributes(Reading& reading) {
    for (std::uint32_t node = 0; node < reading.models.size(); ++node) {
        AttributeReader(reading, node).read();
    }
}

}  // namespace kiln::formats::fbx
