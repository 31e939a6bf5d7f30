#include "formats/tiled/tiled_reader.h"

#include <fmt/format.h>

#include <array>

#include "formats/tiled/geometry.h"
#include "formats/tiled/layer_data.h"
#include "formats/tiled/object_linker.h"
#include "formats/tiled/objects.h"

namespace kiln::formats::tiled {
namespace {

std::size_t count_tile_layers(const Element& parent) {
    std::size_t count = parent.children("layer").size();
    for (const Element& group : parent.children("group")) {
        count += count_tile_layers(group);
    }
    return count;
}

std::size_t cells_in(const Area& area) {
    return static_cast<std::size_t>(area.width() * area.height());
}

void check_cell_count(std::size_t count, const Element& where) {
    if (count > kMostCells) {
        where.refuse(
            fmt::format("the layers have more than {} cells together; split the map", kMostCells));
    }
}

/// Returns a layer's tint multiplied by `outer`, which is its group's.
std::uint32_t tint_of(const Element& layer, std::uint32_t outer) {
    if (!layer.has("tintcolor")) {
        return outer;
    }
    const std::uint32_t own = parse_color(layer.text("tintcolor"), layer);
    std::uint32_t product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const auto channel = [&](std::uint32_t color) { return (color >> shift) & 0xff; };
        product |= ((channel(own) * channel(outer) + 127) / 255) << shift;
    }
    return product;
}

/// Tiled's editor draws a layer's objects from the top of the screen down, unless a designer orders
/// them. On an isometric or oblique map, that depends on X too.
std::vector<Element> objects_as_drawn(const Element& layer, const MapTransform& to_pixels) {
    std::vector<Element> objects = layer.children("object");
    if (layer.text("draworder") != "index") {
        std::ranges::stable_sort(objects, {}, [&](const Element& it) {
            return it.number("x") * to_pixels.x_axis.y + it.number("y") * to_pixels.y_axis.y;
        });
    }
    return objects;
}

MapBlendMode blend_mode_of(const Element& layer, Omissions& omissions) {
    constexpr auto kModes = std::to_array<std::string_view>(
        {"normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
         "color-burn", "hard-light", "soft-light", "difference", "exclusion"});
    return static_cast<MapBlendMode>(omissions.choose(layer, "mode", kModes));
}

/// Before Tiled 0.15, an image layer's offset was its position.
Vec2 offset_of(const Element& layer) {
    const bool is_old =
        layer.node->name == "imagelayer" && !layer.has("offsetx") && !layer.has("offsety");
    return is_old ? layer.pair("x", "y") : layer.pair("offsetx", "offsety");
}

/// Adds the properties of a layer's group that the layer does not have. Both are sorted by name.
MapPropertyList with_group(const MapPropertyList& own, const MapPropertyList& group) {
    const auto is_in_own_list = [&](const MapPropertyData& it) {
        const std::size_t item = it.name.find('[');
        return item != std::string::npos &&
               std::ranges::binary_search(own, it.name.substr(0, item), {}, &MapPropertyData::name);
    };
    MapPropertyList inherited = group;
    std::erase_if(inherited, is_in_own_list);
    MapPropertyList all;
    std::ranges::set_union(own, inherited, std::back_inserter(all), {}, &MapPropertyData::name,
                           &MapPropertyData::name);
    return all;
}

class MapReader {
public:
    MapReader(const File& file, const MapSources& sources) : reading_(file, sources) {}

    Map read() {
        check_cell_count(cells_in(space_.area) * count_tile_layers(root_), root_);
        map_.type = root_.type();
        map_.properties = reading_.classes.resolve(read_property_tree(root_), map_.type, "map");
        map_.parallax_origin = reading_.in_cells(root_.pair("parallaxoriginx", "parallaxoriginy")) +
                               (space_.shift - map_.origin);
        reading_.omissions.tolerate("the background color", [&] {
            map_.background_color = parse_color(root_.text("backgroundcolor"), root_);
        });
        read_layers(root_, {});
        link_objects();
        map_.omissions = reading_.omissions.take();
        return std::move(map_);
    }

private:
    layout::LayerRecord look_of(const Element& layer, const layout::LayerRecord& group) const {
        const Vec2 parallax = layer.pair("parallaxx", "parallaxy", 1);
        layout::LayerRecord look = group;
        look.offset = look.offset + reading_.in_cells(offset_of(layer));
        look.parallax.x *= parallax.x;
        look.parallax.y *= parallax.y;
        look.opacity *= static_cast<float>(layer.number("opacity", 1));
        look.tint = tint_of(layer, group.tint);
        look.is_hidden |= layer.whole("visible", 1) == 0 ? 1 : 0;
        look.repeats_x = layer.whole("repeatx") != 0 ? 1 : 0;
        look.repeats_y = layer.whole("repeaty") != 0 ? 1 : 0;
        return look;
    }

    MapLayerData start_layer(const Element& element, const MapLayerData& group) {
        const MapPropertyList own =
            reading_.classes.resolve(read_property_tree(element), element.type(), "layer");
        MapLayerData layer{
            .record = look_of(element, group.record),
            .name = (group.name.empty() ? "" : group.name + "/") + element.text("name"),
            .properties = with_group(own, group.properties),
            .type = element.type().empty() ? group.type : element.type(),
            .blend_mode = blend_mode_of(element, reading_.omissions)};
        reading_.charge_memory(layer.properties, layer.name.size() + layer.type.size());
        return layer;
    }

    void read_layers(const Element& parent, const MapLayerData& group) {
        for (const Element& element : parent.children()) {
            const std::string& kind = element.node->name;
            if (kind == "group") {
                read_layers(element, start_layer(element, group));
            } else if (kind == "layer" || kind == "objectgroup" || kind == "imagelayer") {
                map_.layers.push_back(start_layer(element, group));
                read_content(element);
            }
        }
    }

    void read_content(const Element& layer) {
        if (layer.node->name == "layer") {
            read_tiles(layer, map_.layers.back().cells);
        }
        for (const Element& object : objects_as_drawn(layer, space_.to_pixels)) {
            add_object(read_object(object, space_.to_pixels, tiles_, reading_));
        }
        if (const Element image = layer.child("image"); !image.text("source").empty()) {
            add_object(read_image(image, tiles_, map_));
        }
    }

    void read_tiles(const Element& layer, std::vector<std::uint32_t>& cells) {
        cells.resize(std::size_t{map_.width} * map_.height);
        const Element data = layer.child("data");
        if (data && root_.whole("infinite") == 0) {
            place_cells(data, data, area_of(layer, root_), cells);
        }
        for (const Element& chunk : data.children("chunk")) {
            place_cells(data, chunk, area_of(chunk, root_), cells);
        }
    }

    void place_cells(const Element& data, const Element& holder, const Area& area,
                     std::vector<std::uint32_t>& cells) {
        if (area.empty()) {
            holder.refuse("these cells have no width or height; save the map again in Tiled");
        }
        const auto width = static_cast<std::size_t>(area.width());
        read_cells_ += cells_in(area);  // Chunks could lie on top of one another.
        check_cell_count(read_cells_, holder);
        const auto gids = read_cells(data, holder, cells_in(area));
        const std::size_t first =
            (area.top - space_.area.top) * map_.width + area.left - space_.area.left;
        std::uint32_t cell = 0;
        for (std::size_t at = 0; at < gids.size(); ++at) {
            if (at == 0 || gids[at] != gids[at - 1]) {
                cell = tiles_.cell(root_, gids[at], holder);
            }
            cells[first + at / width * map_.width + at % width] = cell;
        }
    }

    void add_object(MapObjectData object) {
        object.record.layer = static_cast<std::uint32_t>(map_.layers.size() - 1);
        for (Vec2& point : object.points) {
            point = point + space_.shift + map_.layers.back().record.offset;
        }
        reading_.charge_memory(object);
        map_.objects.push_back(std::move(object));
    }

    /// The properties of collision shapes refer to their tile's shapes, and are linked already.
    void link_objects() {
        const ObjectLinker linker(map_.objects, reading_.omissions);
        const auto link = [&](auto& owner) { linker.link(owner.properties); };
        link(map_);
        std::ranges::for_each(map_.tilesets, link);
        std::ranges::for_each(map_.tiles, link);
        std::ranges::for_each(map_.layers, link);
        std::ranges::for_each(map_.objects, link);
    }

    Reading reading_;
    const Element& root_ = reading_.root;
    Map& map_ = reading_.map;
    MapSpace space_ = read_geometry(reading_);
    Tiles tiles_{reading_};
    std::size_t read_cells_ = 0;
};

}  // namespace

Map read_map(const File& file, const MapSources& sources) {
    return MapReader(file, sources).read();
}

}  // namespace kiln::formats::tiled
