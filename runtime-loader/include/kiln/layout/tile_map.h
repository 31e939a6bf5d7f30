// Positions are on the map as it is drawn, from its top left corner, with Y down. Their unit is the
// width and the height of a cell.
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
    kList,     ///< The number of its items, which are properties named "list[0]" and so on.
};

enum class ObjectShape : std::uint32_t {
    kPoint,
    kRectangle,
    kEllipse,
    kPolygon,
    kPath,
    kTile,
    kText,
    kCapsule
};

/// How a layer's colors are combined with those below it, as in the W3C's "Compositing and
/// Blending". `kAdd` sums them.
enum class MapBlendMode : std::uint32_t {
    kNormal,
    kAdd,
    kMultiply,
    kScreen,
    kOverlay,
    kDarken,
    kLighten,
    kColorDodge,
    kColorBurn,
    kHardLight,
    kSoftLight,
    kDifference,
    kExclusion
};

enum class MapOrientation : std::uint8_t {
    kOrthogonal,
    kIsometric,
    kStaggered,
    kHexagonal,
    kOblique
};

/// The way along each row, and then from row to row, in which cells are drawn.
enum class RenderOrder : std::uint8_t { kRightDown, kRightUp, kLeftDown, kLeftUp };

enum class StaggerAxis : std::uint8_t { kY, kX };
enum class StaggerIndex : std::uint8_t { kOdd, kEven };

/// How a map's cells lie beside one another.
struct MapGeometry {
    MapOrientation orientation{};
    RenderOrder render_order{};  ///< It is `kRightDown` unless the map is orthogonal or oblique.

    /// On a staggered or hexagonal map, every other row (`kY`) or column (`kX`) is shifted by half
    /// a cell. The index counts from the packed map's first cell.
    StaggerAxis stagger_axis{};
    StaggerIndex stagger_index{};

    /// The box around a cell. It is a pixel less where Tiled cannot halve an odd size.
    Vec2 cell_size{1, 1};
    float hex_side = 0;  ///< The length of the two sides that run along the stagger axis.
    Vec2 skew;           ///< How far each row of an oblique map moves in X, and each column in Y.
};

enum class MapTextAlign : std::uint8_t { kStart, kCenter, kEnd, kJustify };

/// A cell's tile is mirrored about its diagonal first, then in X and Y, and is then turned.
struct MapCell {
    std::uint32_t tile = 0;  ///< 0 for none.
    bool flips_x = false;
    bool flips_y = false;
    bool flips_diagonally = false;
    std::uint8_t turns = 0;  ///< On a hexagonal map, 0 to 3 steps of 60° clockwise.

    /// Returns whether the tile, the flips and the turns are equal.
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

/// A hexagonal map has these in place of `kFlipsDiagonally`.
inline constexpr std::uint32_t kTurns60 = 1U << 29;
inline constexpr std::uint32_t kTurns120 = 1U << 28;

/// Layers are stored, and objects indexed, in squares of this many cells a side.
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

struct TileDetailRecord {
    std::uint32_t first_shape = 0;
    std::uint32_t shape_count = 0;
    Text tileset_type;
    Array<MapPropertyRecord> tileset_properties;
};

struct LayerDetailRecord {
    Text type;
    MapBlendMode blend_mode{};
};

struct ObjectDetailRecord {
    float opacity = 1;
    Vec2 rounding;
};

/// The defaults are Tiled's.
struct MapTextRecord {
    Text font_family;  ///< Empty for "sans-serif".
    float pixel_size = 16;
    std::uint32_t color = 0xff000000;
    MapTextAlign align_x{};
    MapTextAlign align_y{};
    std::uint8_t wraps = 0;
    std::uint8_t is_bold = 0;
    std::uint8_t is_italic = 0;
    std::uint8_t is_underlined = 0;
    std::uint8_t is_struck_out = 0;
    std::uint8_t has_kerning = 1;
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

    std::uint32_t background_color = 0;
    Vec2 parallax_origin;  ///< From `origin`.
    Text type;
    std::uint32_t has_lists = 0;  ///< It keeps out the loaders that know no `kList`.
    MapGeometry geometry;
    Array<ObjectRecord> shapes;  ///< The collision shapes of all tiles.
    Parallel<TileDetailRecord> tile_details;
    Parallel<LayerDetailRecord> layer_details;

    /// These two run along `objects`, and then along `shapes`.
    Parallel<ObjectDetailRecord> object_details;
    Parallel<MapTextRecord> text_styles;
};

static_assert(sizeof(MapPropertyRecord) == 40 && sizeof(TileRecord) == 72);
static_assert(sizeof(LayerRecord) == 56 && sizeof(ObjectRecord) == 76);
static_assert(sizeof(TileDetailRecord) == 24 && sizeof(LayerDetailRecord) == 12);
static_assert(sizeof(ObjectDetailRecord) == 12 && sizeof(MapTextRecord) == 24);

}  // namespace layout
}  // namespace kiln
