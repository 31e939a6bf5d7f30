#include "formats/tiled/tilesets.h"

#include <fmt/format.h>

#include <array>

#include "formats/tiled/collision_shapes.h"
#include "formats/tiled/shapes.h"
#include "formats/tiled/tile_sheet.h"

namespace kiln::formats::tiled {
namespace {

Vec2 divide(Vec2 a, Vec2 b) { return {a.x / b.x, a.y / b.y}; }

Vec2 multiply(Vec2 a, Vec2 b) { return {a.x * b.x, a.y * b.y}; }

/// Returns the largest size of this shape that fits in the box.
Vec2 fitted(Vec2 size, Vec2 box) { return size * std::min(box.x / size.x, box.y / size.y); }

bool is_named(const MapPropertyData& property, std::string_view name) {
    return hash_name(property.name) == hash_name(name);
}

SheetGrid grid_of(const Element& tileset) {
    return {tileset.whole("tilewidth"), tileset.whole("tileheight"), tileset.whole("margin"),
            tileset.whole("spacing")};
}

Vec2 anchor_of(const Element& tileset, Reading& reading) {
    constexpr auto kAlignments =
        std::to_array<std::string_view>({"unspecified", "topleft", "top", "topright", "left",
                                         "center", "right", "bottomleft", "bottom", "bottomright"});
    const std::size_t index = reading.omissions.choose(tileset, "objectalignment", kAlignments);
    if (index == 0) {
        return {reading.map.geometry.orientation == MapOrientation::kIsometric ? 0.5F : 0, 1};
    }
    const std::size_t column = (index - 1) % 3;
    const std::size_t row = (index - 1) / 3;
    return Vec2{static_cast<float>(column), static_cast<float>(row)} * 0.5F;
}

}  // namespace

const Tiles::ByFirstGid& Tiles::tilesets_of(const Element& root) {
    const auto [place, is_new] = by_root_.try_emplace(root.node);
    if (!is_new) {
        return place->second;
    }
    for (const Element& listed : root.children("tileset")) {
        const Element element =
            listed.has("source") ? reading_.documents.follow(listed, "source", "tileset") : listed;
        if (!tilesets_.contains(element.node)) {
            tilesets_[element.node] = read_tileset(element);
        }
        place->second[listed.whole("firstgid")] = &tilesets_[element.node];
    }
    for (const auto& [first, tileset] : place->second) {
        if (const auto next = place->second.upper_bound(first); next != place->second.end()) {
            tileset->gids_in_map = tileset->gids_in_map.value_or(next->first - first);
        }
    }
    return place->second;
}

Tiles::Tileset Tiles::read_tileset(const Element& element) {
    constexpr auto kSizes = std::to_array<std::string_view>({"tile", "grid"});
    constexpr auto kFills = std::to_array<std::string_view>({"stretch", "preserve-aspect-fit"});
    Tileset tileset{.element = element,
                    .sheet = element.child("image"),
                    .grid = element.child("grid"),
                    .shift = reading_.in_cells(element.child("tileoffset").pair("x", "y")),
                    .anchor = anchor_of(element, reading_),
                    .fills_cell = reading_.omissions.choose(element, "tilerendersize", kSizes) == 1,
                    .keeps_aspect = reading_.omissions.choose(element, "fillmode", kFills) == 1};
    for (const Element& tile : element.children("tile")) {
        tileset.described[tile.whole("id")] = tile;
    }
    return tileset;
}

std::size_t Tiles::index_of_tileset(Tileset& tileset) {
    if (tileset.index) {
        return *tileset.index;
    }
    MapTileset made{.type = tileset.element.type()};
    reading_.omissions.tolerate("each property of the tileset", [&] {
        made.properties =
            reading_.classes.resolve(read_property_tree(tileset.element), made.type, "tileset");
    });
    make_optional(made.properties);
    reading_.charge_memory(made.properties);
    reading_.map.tilesets.push_back(std::move(made));
    return tileset.index.emplace(reading_.map.tilesets.size() - 1);
}

/// The size that Tiled saved is out of date once an artist has added to the image.
Vec2 Tiles::size_of_image(const Element& image) {
    const auto [place, is_new] = image_sizes_.try_emplace(image.node);
    if (!is_new) {
        return place->second;
    }
    const std::string path = image.text("source");
    if (path.empty()) {
        image.refuse("this image has no file; pick it again in Tiled");
    }
    const Vec2 size =
        reading_.sources.measure(*image.file, path).value_or(image.pair("width", "height"));
    if (size.x < 1 || size.y < 1) {
        image.refuse(
            fmt::format("the image \"{}\" is missing or damaged; pick it again in Tiled", path));
    }
    return place->second = size;
}

std::optional<std::uint32_t> Tiles::transparent_color_of(const Element& image) {
    std::optional<std::uint32_t> color;
    if (const std::string text = image.text("trans"); !text.empty()) {
        reading_.omissions.tolerate("the transparent color", [&] {
            color = parse_color(text.starts_with('#') ? text : "#" + text, image) & 0xffffff;
        });
    }
    return color;
}

std::optional<Tiles::Cutting> Tiles::cut_from_sheet(const Tileset& tileset, std::uint32_t number) {
    const TileSheet sheet{.grid = grid_of(tileset.element),
                          .size = size_of_image(tileset.sheet),
                          .saved_size = tileset.sheet.pair("width", "height"),
                          .gids_in_map = tileset.gids_in_map};
    const std::optional<Vec2> corner = corner_of_tile(sheet, number);
    if (!corner) {
        return std::nullopt;
    }
    return Cutting{tileset.sheet, *corner, tileset.element.pair("tilewidth", "tileheight")};
}

std::optional<Tiles::Cutting> Tiles::cut_from_own_image(const Element& tile) {
    const Element image = tile.child("image");
    if (!image) {
        return std::nullopt;
    }
    const Vec2 part = tile.pair("width", "height");
    const bool is_part = part.x >= 1 && part.y >= 1;
    return Cutting{image, tile.pair("x", "y"), is_part ? part : size_of_image(image)};
}

std::uint32_t Tiles::cell(const Element& root, std::uint32_t gid, const Element& where) {
    const std::uint32_t number = gid & layout::kTileBits;
    if (number == 0) {
        return 0;
    }
    const ByFirstGid& tilesets = tilesets_of(root);
    const auto after = tilesets.upper_bound(number);
    if (after == tilesets.begin()) {
        where.refuse("this uses a tile of a tileset that the map no longer has; paint over it");
    }
    const auto& [first, tileset] = *std::prev(after);
    const std::uint32_t index = index_of({tileset, number - first, where});
    // Making a tile can call for others: its alternate, and its frames.
    std::vector<MapTile>& tiles = reading_.map.tiles;
    while (tiles.size() < sources_.size()) {
        tiles.push_back(make_tile(tiles.size()));
    }
    const bool is_hexagonal = reading_.map.geometry.orientation == MapOrientation::kHexagonal;
    return index | (gid & ~layout::kTileBits & ~(is_hexagonal ? 0 : layout::kTurns120));
}

std::uint32_t Tiles::index_of(const Source& source) {
    const auto [place, is_new] =
        source.tileset->indices.try_emplace(source.number, sources_.size());
    if (is_new) {
        sources_.push_back(source);
    }
    return place->second;
}

layout::TileRecord Tiles::record_of(const Tileset& tileset, const Cutting& cutting) {
    const Vec2 image_size = size_of_image(cutting.image);
    const Vec2 natural = reading_.in_cells(cutting.size);
    const Vec2 box = tileset.fills_cell ? Vec2{1, 1} : natural;
    const Vec2 size = tileset.keeps_aspect ? fitted(natural, box) : box;
    // The box stands on the bottom of its cell, and the image lies in its middle.
    const Vec2 corner = Vec2{0, reading_.map.geometry.cell_size.y - box.y} + (box - size) * 0.5F;
    return {.least_uv = divide(cutting.corner, image_size),
            .most_uv = divide(cutting.corner + cutting.size, image_size),
            .offset = corner + multiply(tileset.shift, divide(size, natural)),
            .size = size,
            .is_solid = 1};
}

MapTile Tiles::make_tile(std::size_t index) {
    // This is a copy, since the list grows while the tile is made.
    const Source source = sources_[index];
    Tileset& tileset = *source.tileset;
    const Element own = tileset.described[source.number];
    const std::optional<Cutting> cutting =
        tileset.sheet ? cut_from_sheet(tileset, source.number) : cut_from_own_image(own);
    if (!cutting) {
        source.used_at.refuse(
            fmt::format("this uses tile {} of \"{}\", which has no such tile; pick another",
                        source.number, tileset.element.text("name")));
    }
    sources_[index].natural_size = reading_.in_cells(cutting->size);
    sources_[index].properties = read_property_tree(own);
    MapTile tile{
        .record = record_of(tileset, *cutting),
        .image = cutting->image.text("source"),
        .place = cutting->image.place(),
        .type = own.type(),
        .properties = reading_.classes.resolve(sources_[index].properties, own.type(), "tile"),
        .grid = tileset.sheet ? std::optional(grid_of(tileset.element)) : std::nullopt,
        .transparent_color = transparent_color_of(cutting->image),
        .tileset = index_of_tileset(tileset)};
    reading_.charge_memory(tile.properties);
    tile.shapes =
        read_collision_shapes({own, tileset.grid, cutting->size, tile.record.size}, reading_);
    for (const MapPropertyData& property : tile.properties) {
        const auto read = [&] { read_special_property(property, source, tile); };
        if (property.is_optional) {
            reading_.omissions.tolerate("a default's meaning to Kiln", read);
        } else {
            read();
        }
    }
    for (const Element& frame : own.child("animation").children("frame")) {
        tile.frames.push_back({index_of({&tileset, frame.whole("tileid"), frame}),
                               static_cast<float>(frame.whole("duration")) / 1000});
    }
    return tile;
}

void Tiles::read_special_property(const MapPropertyData& property, const Source& source,
                                  MapTile& tile) {
    if (is_named(property, "solid")) {
        if (property.type != PropertyType::kBoolean) {
            throw TiledError("\"solid\" must have the type bool; convert it in Tiled",
                             property.place);
        }
        tile.record.is_solid = property.number != 0 ? 1 : 0;
    } else if (is_named(property, "alternate") && !property.is_optional) {
        // A class's default is skipped, since an ID holds in one tileset only.
        if (property.type != PropertyType::kInteger || property.number < 0 ||
            property.number > layout::kTileBits) {
            throw TiledError("\"alternate\" must be an int: the ID of a tile of this tileset",
                             property.place);
        }
        tile.record.alternate =
            index_of({source.tileset, static_cast<std::uint32_t>(property.number),
                      source.tileset->described[source.number]});
    }
}

std::uint32_t Tiles::add_image(const Element& image) {
    sources_.emplace_back();
    reading_.map.tiles.push_back(
        {.record = {.most_uv = {1, 1}, .size = reading_.in_cells(size_of_image(image))},
         .image = image.text("source"),
         .place = image.place(),
         .transparent_color = transparent_color_of(image)});
    return static_cast<std::uint32_t>(reading_.map.tiles.size() - 1);
}

std::vector<Vec2> Tiles::object_outline(std::uint32_t tile, Vec2 size) const {
    const Tileset& tileset = *sources_[tile].tileset;
    const Vec2 natural = sources_[tile].natural_size;
    const Vec2 natural_pixels = multiply(natural, reading_.map.cell_pixels);
    const Vec2 box = size == Vec2() ? natural_pixels : size;
    const Vec2 drawn = tileset.keeps_aspect ? fitted(natural_pixels, box) : box;
    const Vec2 shift = multiply(tileset.shift, divide(drawn, natural));
    return box_corners(shift - multiply(box, tileset.anchor) + (box - drawn) * 0.5F, drawn);
}

}  // namespace kiln::formats::tiled
