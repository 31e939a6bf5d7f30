#include "formats/tiled/objects.h"

#include <numbers>
#include <sstream>

namespace kiln::formats::tiled {
namespace {

/// An object, and the template's where it says nothing itself.
struct Layered {
    Element own;
    Element base;

    const Element& with(std::string_view attribute) const {
        return own.has(attribute) ? own : base;
    }
    float number(std::string_view attribute) const {
        return static_cast<float>(with(attribute).number(attribute));
    }
    Element child(std::string_view name) const {
        return own.child(name) ? own.child(name) : base.child(name);
    }
};

std::vector<Vec2> corners(Vec2 first, Vec2 size) {
    return {first, first + Vec2{size.x, 0}, first + size, first + Vec2{0, size.y}};
}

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

ObjectShape shape_of(const Layered& object) {
    for (const auto& [name, shape] : {std::pair("point", ObjectShape::kPoint),
                                      {"ellipse", ObjectShape::kEllipse},
                                      {"polygon", ObjectShape::kPolygon},
                                      {"polyline", ObjectShape::kPath},
                                      {"text", ObjectShape::kText}}) {
        if (object.child(name)) {
            return shape;
        }
    }
    return object.with("gid").whole("gid") != 0 ? ObjectShape::kTile : ObjectShape::kRectangle;
}

/// In pixels from its position, before it is turned.
std::vector<Vec2> outline_of(const Layered& object, const layout::ObjectRecord& record,
                             const Tiles& tiles, const Map& map) {
    Vec2 size{object.number("width"), object.number("height")};
    switch (record.shape) {
        case ObjectShape::kPoint: return {{}};
        case ObjectShape::kPolygon: return read_points(object.child("polygon"));
        case ObjectShape::kPath: return read_points(object.child("polyline"));
        case ObjectShape::kTile: break;
        default: return corners({}, size);
    }
    const auto times = [](Vec2 a, Vec2 b) { return Vec2{a.x * b.x, a.y * b.y}; };
    const std::uint32_t tile = record.cell & layout::kTileBits;
    const Vec2 natural = map.tiles[tile].record.size;
    size = size == Vec2() ? times(natural, map.cell_pixels) : size;
    const Vec2 shift = times(tiles.shift(tile), {size.x / natural.x, size.y / natural.y});
    return corners(shift - times(size, tiles.anchor(tile)), size);
}

/// Clockwise. Rounding keeps right angles exact, and hides the last digit, in which systems differ.
Vec2 turned(Vec2 point, double degrees) {
    const auto rounded = [](double it) {
        return static_cast<float>(std::round(it * 0x1p30) / 0x1p30);
    };
    const float cosine = rounded(std::cos(degrees * std::numbers::pi / 180));
    const float sine = rounded(std::sin(degrees * std::numbers::pi / 180));
    return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

}  // namespace

MapObjectData read_object(const Element& object, const Element& root, Documents& documents,
                          Tiles& tiles, const Map& map) {
    const Element pattern =
        object.has("template") ? documents.follow(object, "template", "template") : Element();
    const Layered both{object, pattern.child("object")};
    MapObjectData made{
        .record = {.shape = shape_of(both),
                   .number = object.whole("id"),
                   .is_hidden = both.with("visible").whole("visible", 1) == 0 ? 1U : 0U},
        .name = both.with("name").text("name"),
        .text = both.child("text") ? both.child("text").node->text : ""};
    if (made.record.shape == ObjectShape::kTile) {
        const Element& holder = both.with("gid");
        made.record.cell =
            tiles.cell(object.has("gid") ? root : pattern, holder.whole("gid"), holder);
        if (made.record.cell == 0) {
            holder.refuse("this object is flipped, but has no tile; delete it");
        }
        made.type = map.tiles[made.record.cell & layout::kTileBits].type;
        made.properties = map.tiles[made.record.cell & layout::kTileBits].properties;
    }
    for (const Element& layer : {both.base, both.own}) {
        made.type = layer.type().empty() ? made.type : layer.type();
        read_properties(layer, made.properties);
    }
    for (const Vec2 point : outline_of(both, made.record, tiles, map)) {
        const Vec2 pixels = object.pair("x", "y") + turned(point, both.number("rotation"));
        made.points.push_back({pixels.x / map.cell_pixels.x, pixels.y / map.cell_pixels.y});
    }
    return made;
}

MapObjectData read_image(const Element& image, Tiles& tiles, const Map& map) {
    const std::uint32_t tile = tiles.add_image(image);
    return {.record = {.shape = ObjectShape::kTile, .cell = tile},
            .points = corners({}, map.tiles[tile].record.size)};
}

}  // namespace kiln::formats::tiled
