#include "formats/tiled/shapes.h"

#include <array>
#include <numbers>
#include <sstream>

namespace kiln::formats::tiled {
namespace {

std::vector<Vec2> read_points(const Element& line) {
    std::vector<Vec2> points;
    std::istringstream words(line.text("points"));
    for (std::string word; words >> word;) {
        const std::size_t comma = std::min(word.find(','), word.size() - 1);
        const auto coordinate = [&](const std::string& text) {
            return static_cast<float>(std::clamp(parse_number(text, line), -1e10, 1e10));
        };
        points.push_back({coordinate(word.substr(0, comma)), coordinate(word.substr(comma + 1))});
    }
    if (points.empty()) {
        line.refuse("this line has no points; delete it");
    }
    return points;
}

/// Turns clockwise. Rounding keeps right angles exact, and hides the last digit, in which systems
/// differ.
MapTransform turn_by(double degrees) {
    const auto rounded = [](double it) {
        return static_cast<float>(std::round(it * 0x1p30) / 0x1p30);
    };
    const float cosine = rounded(std::cos(degrees * std::numbers::pi / 180));
    const float sine = rounded(std::sin(degrees * std::numbers::pi / 180));
    return {{}, {cosine, sine}, {-sine, cosine}};
}

/// A capsule's ends are half circles on its shorter sides.
Vec2 capsule_rounding(Vec2 size) {
    const Vec2 sides{std::abs(size.x), std::abs(size.y)};
    const float shorter = std::min(sides.x, sides.y);
    return shorter > 0 ? Vec2{shorter / sides.x, shorter / sides.y} : Vec2{1, 1};
}

void read_text_style(const Element& text, MapObjectData& object, Omissions& omissions) {
    constexpr auto kAcross =
        std::to_array<std::string_view>({"left", "center", "right", "justify"});
    constexpr auto kDown = std::to_array<std::string_view>({"top", "center", "bottom"});
    const auto flag = [&](std::string_view name, std::uint32_t absent = 0) {
        return static_cast<std::uint8_t>(text.whole(name, absent) != 0 ? 1 : 0);
    };
    const layout::MapTextRecord usual;
    object.font_family = text.text("fontfamily") == "sans-serif" ? "" : text.text("fontfamily");
    object.text_style = {
        .pixel_size = static_cast<float>(text.number("pixelsize", usual.pixel_size)),
        .color = text.has("color") ? parse_color(text.text("color"), text) : usual.color,
        .align_x = static_cast<MapTextAlign>(omissions.choose(text, "halign", kAcross)),
        .align_y = static_cast<MapTextAlign>(omissions.choose(text, "valign", kDown)),
        .wraps = flag("wrap"),
        .is_bold = flag("bold"),
        .is_italic = flag("italic"),
        .is_underlined = flag("underline"),
        .is_struck_out = flag("strikeout"),
        .has_kerning = flag("kerning", usual.has_kerning)};
}

}  // namespace

ObjectSource::ObjectSource(const Element& object, Documents& documents)
    : own_(object),
      template_(object.has("template") ? documents.follow(object, "template", "template")
                                       : Element()),
      base_(template_.child("object")) {}

Vec2 ObjectSource::size() const {
    return {static_cast<float>(with("width").number("width")),
            static_cast<float>(with("height").number("height"))};
}

ObjectShape ObjectSource::shape() const {
    for (const Element& object : {own_, base_}) {
        for (const auto& [name, shape] : {std::pair("point", ObjectShape::kPoint),
                                          {"ellipse", ObjectShape::kEllipse},
                                          {"capsule", ObjectShape::kCapsule},
                                          {"polygon", ObjectShape::kPolygon},
                                          {"polyline", ObjectShape::kPath},
                                          {"text", ObjectShape::kText}}) {
            if (object.child(name)) {
                return shape;
            }
        }
    }
    return with("gid").whole("gid") != 0 ? ObjectShape::kTile : ObjectShape::kRectangle;
}

MapObjectData ObjectSource::read(const std::string& inherited_type, const PropertyTree& inherited,
                                 Reading& reading) const {
    MapObjectData made{
        .record = {.shape = shape(),
                   .number = own_.whole("id"),
                   .is_hidden = with("visible").whole("visible", 1) == 0 ? 1U : 0U},
        .name = with("name").text("name"),
        .type = inherited_type,
        .details = {.opacity = static_cast<float>(with("opacity").number("opacity", 1))}};
    for (const Element& object : {base_, own_}) {
        made.type = object.type().empty() ? made.type : object.type();
    }
    PropertyTree properties = read_property_tree(own_);
    inherit_properties(properties, read_property_tree(base_));
    inherit_properties(properties, inherited);
    made.properties = reading.classes.resolve(std::move(properties), made.type, "object");
    if (made.record.shape == ObjectShape::kCapsule) {
        made.details.rounding = capsule_rounding(size());
    } else if (made.record.shape == ObjectShape::kText) {
        made.text = child("text").node->text;
        reading.omissions.tolerate(
            "a text's style", [&] { read_text_style(child("text"), made, reading.omissions); });
    }
    return made;
}

std::vector<Vec2> ObjectSource::outline() const {
    switch (shape()) {
        case ObjectShape::kPoint: return {{}};
        case ObjectShape::kPolygon: return read_points(child("polygon"));
        case ObjectShape::kPath: return read_points(child("polyline"));
        default: return box_corners({}, size());
    }
}

std::vector<Vec2> ObjectSource::in_pixels(std::vector<Vec2> outline,
                                          const MapTransform& to_pixels) const {
    const bool is_upright = shape() == ObjectShape::kTile || shape() == ObjectShape::kText;
    const MapTransform onto_grid =
        is_upright ? MapTransform() : MapTransform{{}, to_pixels.x_axis, to_pixels.y_axis};
    const MapTransform turn = turn_by(static_cast<float>(with("rotation").number("rotation")));
    const Vec2 position = to_pixels.to_map(own_.pair("x", "y"));
    for (Vec2& point : outline) {
        point = position + turn.to_map(onto_grid.to_map(point));
    }
    return outline;
}

std::vector<Vec2> box_corners(Vec2 first, Vec2 size) {
    return {first, first + Vec2{size.x, 0}, first + size, first + Vec2{0, size.y}};
}

}  // namespace kiln::formats::tiled
