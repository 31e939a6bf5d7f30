#include "pipeline/kinds/map/entry/map_entry.h"

#include <map>

#include "formats/bytes/format_error.h"
#include "formats/pack/entry_builder.h"
#include "kiln/tile_map.h"

namespace kiln::pipeline {
namespace {

using layout::chunks_along;
using layout::kMapChunkSide;
using Words = std::vector<std::uint32_t>;
using ChunkCells = std::array<std::uint32_t, std::size_t{kMapChunkSide} * kMapChunkSide>;

/// Each object counts once for each chunk that it touches.
constexpr std::size_t kMostNearby = 1 << 24;

/// Stores each distinct chunk once, as an index for each cell followed by the chunk's distinct
/// cells.
class ChunkStore {
public:
    std::uint32_t add(const ChunkCells& cells) {
        const auto [place, is_new] = known_.try_emplace(cells);
        if (is_new) {
            place->second = append(cells);
        }
        return place->second;
    }

    const Words& words() const { return words_; }

private:
    std::uint32_t append(const ChunkCells& cells) {
        Words distinct(cells.begin(), cells.end());
        std::ranges::sort(distinct);
        distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());
        // The bits of an index are a power of two, so that no index lies across two words.
        const std::size_t needed = std::bit_width(distinct.size() - 1);
        const std::size_t bits = needed > 0 ? std::bit_ceil(needed) : 0;
        const std::size_t first = words_.size();
        words_.resize(first + cells.size() * bits / 32);
        for (std::size_t at = 0; bits > 0 && at < cells.size(); ++at) {
            const auto choice = std::ranges::lower_bound(distinct, cells[at]) - distinct.begin();
            const std::size_t bit = at * bits;
            words_[first + bit / 32] |= static_cast<std::uint32_t>(choice) << (bit % 32);
        }
        words_.insert(words_.end(), distinct.begin(), distinct.end());
        return static_cast<std::uint32_t>(first << layout::kChunkShift | bits);
    }

    std::map<ChunkCells, std::uint32_t> known_;
    Words words_;
};

class MapWriter {
public:
    explicit MapWriter(const formats::Map& map) : map_(map) {}

    formats::OwnedEntry write(std::string name) {
        layout::MapHeader header{map_.width, map_.height, map_.cell_pixels, map_.origin};
        header.properties = add_properties(map_.properties);
        header.tiles = builder_.add(records_of(map_.tiles));
        header.layers = builder_.add(records_of(map_.layers));
        header.words = builder_.add(chunks_.words());
        const std::vector<layout::ObjectRecord> objects = records_of(map_.objects);
        header.objects = builder_.add(objects);
        index_objects(objects, header);
        header.background_color = map_.background_color;
        header.parallax_origin = map_.parallax_origin;
        header.type = add_optional_text(map_.type);
        header.geometry = map_.geometry;
        add_tile_details(header);
        add_layer_details(header);
        add_object_details(header);
        header.has_lists = has_lists_ ? 1 : 0;
        return builder_.finish<TileMap>(std::move(name), header);
    }

private:
    template <class Item>
    std::vector<decltype(Item::record)> records_of(const std::vector<Item>& items) {
        std::vector<decltype(Item::record)> records;
        for (const Item& item : items) {
            records.push_back(record_of(item));
            records.back().properties = add_properties(item.properties);
        }
        return records;
    }

    /// Most texts are classes and names of properties, which repeat.
    layout::Text add_text(const std::string& text) {
        const auto [place, is_new] = texts_.try_emplace(text);
        if (is_new) {
            place->second = builder_.add(text);
        }
        return place->second;
    }

    /// An empty text leaves a record at its defaults, so that a map without details gets none.
    layout::Text add_optional_text(const std::string& text) {
        return text.empty() ? layout::Text() : add_text(text);
    }

    layout::Array<layout::MapPropertyRecord> add_properties(
        const formats::MapPropertyList& properties) {
        std::vector<layout::MapPropertyRecord> records;
        for (const formats::MapPropertyData& it : properties) {
            records.push_back(
                {hash_name(it.name), it.number, add_text(it.name), add_text(it.text), it.type});
            has_lists_ = has_lists_ || it.type == PropertyType::kList;
        }
        return builder_.add(records);
    }

    layout::TileRecord record_of(const formats::MapTile& tile) {
        layout::TileRecord record = tile.record;
        record.texture = tile.image.empty() ? TextureId() : TextureId(tile.image);
        record.type = add_text(tile.type);
        record.frames = builder_.add(tile.frames);
        return record;
    }

    layout::LayerRecord record_of(const formats::MapLayerData& layer) {
        Words chunks;
        for (std::uint32_t top = 0; !layer.cells.empty() && top < map_.height;
             top += kMapChunkSide) {
            for (std::uint32_t left = 0; left < map_.width; left += kMapChunkSide) {
                chunks.push_back(chunks_.add(cut_chunk(layer.cells, left, top)));
            }
        }
        layout::LayerRecord record = layer.record;
        record.name = add_text(layer.name);
        record.chunks = builder_.add(chunks);
        return record;
    }

    ChunkCells cut_chunk(const Words& cells, std::uint32_t left, std::uint32_t top) const {
        ChunkCells chunk{};
        for (std::size_t y = 0; y < std::min(kMapChunkSide, map_.height - top); ++y) {
            std::copy_n(&cells[(top + y) * map_.width + left],
                        std::min(kMapChunkSide, map_.width - left), &chunk[y * kMapChunkSide]);
        }
        return chunk;
    }

    layout::ObjectRecord record_of(const formats::MapObjectData& object) {
        Bounds bounds;
        for (const Vec2 point : object.points) {
            bounds.add({point.x, point.y, 0});
        }
        layout::ObjectRecord record = object.record;
        record.name = add_text(object.name);
        record.type = add_text(object.type);
        record.text = add_text(object.text);
        record.points = builder_.add(object.points);
        record.least = {bounds.least.x, bounds.least.y};
        record.most = {bounds.most.x, bounds.most.y};
        return record;
    }

    void add_tile_details(layout::MapHeader& header) {
        std::vector<layout::TileDetailRecord> by_tileset;
        for (const formats::MapTileset& tileset : map_.tilesets) {
            by_tileset.push_back({.tileset_type = add_optional_text(tileset.type)});
            if (!tileset.properties.empty()) {
                by_tileset.back().tileset_properties = add_properties(tileset.properties);
            }
        }
        std::vector<layout::TileDetailRecord> details;
        std::vector<layout::ObjectRecord> shapes;
        for (const formats::MapTile& tile : map_.tiles) {
            details.push_back(by_tileset.at(tile.tileset));
            if (!tile.shapes.empty()) {
                details.back().first_shape = static_cast<std::uint32_t>(shapes.size());
                details.back().shape_count = static_cast<std::uint32_t>(tile.shapes.size());
                std::ranges::copy(records_of(tile.shapes), std::back_inserter(shapes));
            }
        }
        header.shapes = builder_.add_optional(shapes);
        header.tile_details = builder_.add_parallel(std::move(details));
    }

    void add_layer_details(layout::MapHeader& header) {
        std::vector<layout::LayerDetailRecord> details;
        for (const formats::MapLayerData& layer : map_.layers) {
            details.push_back({add_optional_text(layer.type), layer.blend_mode});
        }
        header.layer_details = builder_.add_parallel(std::move(details));
    }

    void add_object_details(layout::MapHeader& header) {
        std::vector<layout::ObjectDetailRecord> details;
        std::vector<layout::MapTextRecord> styles;
        const auto add = [&](const formats::MapObjectData& object) {
            details.push_back(object.details);
            styles.push_back(object.text_style);
            styles.back().font_family = add_optional_text(object.font_family);
        };
        std::ranges::for_each(map_.objects, add);
        for (const formats::MapTile& tile : map_.tiles) {
            std::ranges::for_each(tile.shapes, add);
        }
        header.object_details = builder_.add_parallel(std::move(details));
        header.text_styles = builder_.add_parallel(std::move(styles));
    }

    void index_objects(const std::vector<layout::ObjectRecord>& objects,
                       layout::MapHeader& header) {
        std::vector<Words> by_chunk(
            objects.empty() ? 0 : chunks_along(map_.width) * chunks_along(map_.height));
        std::size_t count = 0;
        for (std::uint32_t index = 0; index < objects.size(); ++index) {
            const Vec2 least = objects[index].least;
            const Vec2 most = objects[index].most;
            for (auto y = map_chunk_at(least.y, map_.height);
                 y <= map_chunk_at(most.y, map_.height); ++y) {
                for (auto x = map_chunk_at(least.x, map_.width);
                     x <= map_chunk_at(most.x, map_.width); ++x) {
                    by_chunk[y * chunks_along(map_.width) + x].push_back(index);
                    ++count;
                }
            }
            if (count > kMostNearby) {
                throw formats::FormatError(
                    "the map has too many large objects; merge some, or split the map");
            }
        }
        Words nearby;
        Words ends;
        for (const Words& indices : by_chunk) {
            nearby.insert(nearby.end(), indices.begin(), indices.end());
            ends.push_back(static_cast<std::uint32_t>(nearby.size()));
        }
        header.nearby_ends = builder_.add(ends);
        header.nearby = builder_.add(nearby);
    }

    const formats::Map& map_;
    formats::EntryBuilder builder_ = formats::EntryBuilder::with_header<layout::MapHeader>();
    ChunkStore chunks_;
    std::map<std::string, layout::Text> texts_;
    bool has_lists_ = false;
};

}  // namespace

formats::OwnedEntry map_entry(std::string name, const formats::Map& map) {
    return MapWriter(map).write(std::move(name));
}

}  // namespace kiln::pipeline
