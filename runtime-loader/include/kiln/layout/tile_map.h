// Lengths are in cells, from the map's top left corner, with Y down.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/array.h"
#include "kiln/vector.h"

namespace kiln {

inline constexpr std::uint32_t kMaxMapSide = 4096;

enum class PropertyType : std::uint32_t {
    kText,
    kInteger,
    kFloat,
    kBoolean,  ///< 0 or 1.
    kColor,    ///< 0xAARRGGBB.
    kFile,     ///< Its text is the asset's name.
    kObject,   ///< The object's index, or -1.
};

enum class ObjectShape : std::uint32_t {
    kPoint,
    kRectangle,
    kEllipse,
    kPolygon,
    kPath,
    kTile,
    kText
};

/// A cell's tile is mirrored about its diagonal first, and then in X and Y.
struct MapCell {
    std::uint32_t tile = 0;  ///< 0 for none.
    bool flips_x = false;
    bool flips_y = false;
    bool flips_diagonally = false;

    /// Returns whether the tile and all the flips are equal.
    friend bool operator==(const MapCell&, const MapCell&) = default;
};

struct TileFrame {
    std::uint32_t tile = 0;
    float seconds = 0;
};

namespace layout {

/// A stored cell is a tile's index under these bits, which are Tiled's own.
inline constexpr std::uint32_t kFlipsX = 1U << 31;
inline constexpr std::uint32_t kFlipsY = 1U << 30;
inline constexpr std::uint32_t kFlipsDiagonally = 1U << 29;
inline constexpr std::uint32_t kTileBits = (1U << 28) - 1;

/// Layers are stored, and objects indexed, in squares of so many cells a side.
inline constexpr std::uint32_t kMapChunkSide = 8;

/// Returns how many chunks cover so many cells.
constexpr std::uint32_t chunks_along(std::uint32_t cells) {
    return (cells + kMapChunkSide - 1) / kMapChunkSide;
}

/// A chunk is a run of words: its 64 cells as indices of 0, 1, 2, 4 or 8 bits, and then the
/// distinct cells that those pick from. Equal chunks are stored once. A layer names a chunk by its
/// first word, shifted left by this, plus that number of bits.
inline constexpr int kChunkShift = 4;

struct MapPropertyRecord {
    std::uint64_t id = 0;
    double number = 0;
    Text name;
    Text text;
    PropertyType type{};
    std::uint32_t reserved = 0;
};

struct TileRecord {
    TextureId texture;
    Vec2 least_uv;
    Vec2 most_uv;
    Vec2 offset;  ///< Its top left corner, from that of its cell.
    Vec2 size;
    Text type;
    Array<MapPropertyRecord> properties;
    Array<TileFrame> frames;
    std::uint32_t alternate = 0;
    std::uint32_t is_solid = 0;
};

struct LayerRecord {
    Text name;
    Array<std::uint32_t> chunks;  ///< Row by row. Empty in a layer of objects.
    Array<MapPropertyRecord> properties;
    Vec2 offset;
    Vec2 parallax{1, 1};
    float opacity = 1;
    std::uint32_t tint = 0xffffffff;
    std::uint32_t is_hidden = 0;
    std::uint16_t repeats_x = 0;
    std::uint16_t repeats_y = 0;
};

struct ObjectRecord {
    Text name;
    Text type;
    Text text;
    Array<Vec2> points;
    Array<MapPropertyRecord> properties;
    Vec2 least;
    Vec2 most;
    ObjectShape shape{};
    std::uint32_t cell = 0;
    std::uint32_t layer = 0;
    std::uint32_t number = 0;
    std::uint32_t is_hidden = 0;
};

struct MapHeader {
    static constexpr std::size_t kBareSize = 80;

    std::uint32_t width = 0;
    std::uint32_t height = 0;
    Vec2 cell_pixels;
    Vec2 origin;
    Array<MapPropertyRecord> properties;
    Array<TileRecord> tiles;
    Array<LayerRecord> layers;
    Array<std::uint32_t> words;
    Array<ObjectRecord> objects;

    /// For each chunk, where its objects end in `nearby`.
    Array<std::uint32_t> nearby_ends;
    Array<std::uint32_t> nearby;
};

static_assert(sizeof(MapPropertyRecord) == 40 && sizeof(TileRecord) == 72);
static_assert(sizeof(LayerRecord) == 56 && sizeof(ObjectRecord) == 76);

}  // namespace layout
}  // namespace kiln
