#include "kiln/tile_map.h"

#include "kiln/layout/header.h"
#include "stored_cell.h"

namespace kiln {
namespace {

using layout::chunks_along;
using layout::kMapChunkSide;

MapCell unpack_cell(std::uint32_t stored) {
    return {stored & layout::kTileBits, (stored & layout::kFlipsX) != 0,
            (stored & layout::kFlipsY) != 0, (stored & layout::kFlipsDiagonally) != 0};
}

bool touches(const layout::ObjectRecord& object, Vec2 least, Vec2 most) {
    return object.least.x <= most.x && object.least.y <= most.y && object.most.x >= least.x &&
           object.most.y >= least.y;
}

std::span<const std::uint32_t> objects_in(std::size_t chunk, Bytes map,
                                          const layout::MapHeader& header) {
    const std::span<const std::uint32_t> nearby = view(map, header.nearby);
    const std::size_t start = chunk > 0 ? item(map, header.nearby_ends, chunk - 1) : 0;
    const std::size_t end = item(map, header.nearby_ends, chunk);
    return start <= end && end <= nearby.size() ? nearby.subspan(start, end - start)
                                                : nearby.first(0);
}

}  // namespace

std::uint32_t map_chunk_at(float place, std::uint32_t cells) {
    const float cell = std::fmax(std::fmin(place, static_cast<float>(cells) - 1), 0.0F);
    return static_cast<std::uint32_t>(cell) / kMapChunkSide;
}

MapCell MapLayer::cell(std::int32_t x, std::int32_t y) const {
    const auto column = static_cast<std::uint32_t>(x);
    const auto row = static_cast<std::uint32_t>(y);
    return column < width_ && row < height_ ? unpack_cell(stored_cell(column, row)) : MapCell();
}

Result<TileMap> TileMap::open(Bytes entry) {
    const auto header = layout::read_header<layout::MapHeader>(entry);
    if (!header) {
        return header.error();
    }
    if (std::max(header->width, header->height) > kMaxMapSide ||
        !all_fit(entry, header->properties, header->tiles, header->layers, header->words,
                 header->objects, header->nearby_ends, header->nearby)) {
        return Error::kDamaged;
    }
    TileMap map;
    map.bytes_ = entry;
    map.header_ = *header;
    map.tiles_ = view(entry, header->tiles);
    return map;
}

Tile TileMap::tile(std::size_t index) const {
    const layout::TileRecord record = item(bytes_, header_.tiles, index);
    return {.texture = record.texture,
            .least_uv = record.least_uv,
            .most_uv = record.most_uv,
            .offset = record.offset,
            .size = record.size,
            .type = view_text(bytes_, record.type),
            .is_solid = record.is_solid != 0,
            .alternate = record.alternate,
            .frames = view(bytes_, record.frames),
            .properties = {bytes_, record.properties}};
}

MapLayer TileMap::layer(std::size_t index) const {
    const layout::LayerRecord record = item(bytes_, header_.layers, index);
    MapLayer found;
    found.name = view_text(bytes_, record.name);
    found.offset = record.offset;
    found.parallax = record.parallax;
    found.opacity = record.opacity;
    found.tint = record.tint;
    found.is_hidden = record.is_hidden != 0;
    found.repeats_x = record.repeats_x != 0;
    found.repeats_y = record.repeats_y != 0;
    found.properties = {bytes_, record.properties};
    found.width_ = header_.width;
    found.height_ = header_.height;
    found.chunks_ = view(bytes_, record.chunks);
    found.words_ = view(bytes_, header_.words);
    return found;
}

Result<MapLayer> TileMap::find_layer(std::string_view name) const {
    for (std::size_t index = 0; index < layer_count(); ++index) {
        if (const MapLayer found = layer(index); hash_name(found.name) == hash_name(name)) {
            return found;
        }
    }
    return Error::kNotFound;
}

MapObject TileMap::object(std::size_t index) const {
    const layout::ObjectRecord record = item(bytes_, header_.objects, index);
    return {.name = view_text(bytes_, record.name),
            .type = view_text(bytes_, record.type),
            .text = view_text(bytes_, record.text),
            .shape = record.shape,
            .points = view(bytes_, record.points),
            .least = record.least,
            .most = record.most,
            .cell = unpack_cell(record.cell),
            .layer = record.layer,
            .number = record.number,
            .is_hidden = record.is_hidden != 0,
            .properties = {bytes_, record.properties}};
}

Result<MapObject> TileMap::find_object(std::string_view name) const {
    for (std::size_t index = 0; index < object_count(); ++index) {
        if (const MapObject found = object(index); hash_name(found.name) == hash_name(name)) {
            return found;
        }
    }
    return Error::kNotFound;
}

std::size_t TileMap::find_objects(Vec2 least, Vec2 most, std::span<std::uint32_t> indices) const {
    const auto column_at = [&](float x) { return map_chunk_at(x, width()); };
    const auto row_at = [&](float y) { return map_chunk_at(y, height()); };
    std::size_t count = 0;
    for (std::uint32_t row = row_at(least.y); row <= row_at(most.y); ++row) {
        for (std::uint32_t column = column_at(least.x); column <= column_at(most.x); ++column) {
            for (const std::uint32_t index :
                 objects_in(row * chunks_along(width()) + column, bytes_, header_)) {
                // One that lies in several chunks counts in the first that the box shares with it.
                const layout::ObjectRecord record = item(bytes_, header_.objects, index);
                const bool counts = index < object_count() && touches(record, least, most) &&
                                    column == column_at(std::max(least.x, record.least.x)) &&
                                    row == row_at(std::max(least.y, record.least.y));
                if (counts && count++ < indices.size()) {
                    indices[count - 1] = index;
                }
            }
        }
    }
    return count;
}

}  // namespace kiln
