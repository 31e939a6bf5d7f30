#include "formats/tiled/tiled_reader.h"

#include <fmt/format.h>

#include "formats/tiled/layer_data.h"
#include "formats/tiled/objects.h"

namespace kiln::formats::tiled {
namespace {

/// A rectangle of cells, where Tiled has it.
struct Area {
    std::int64_t left = 0;
    std::int64_t top = 0;
    std::int64_t right = 0;
    std::int64_t bottom = 0;

    bool empty() const { return left >= right || top >= bottom; }
};

Area area_of(const Element& holder) {
    const auto left = static_cast<std::int64_t>(holder.number("x"));
    const auto top = static_cast<std::int64_t>(holder.number("y"));
    return {left, top, left + holder.whole("width"), top + holder.whole("height")};
}

/// Grows an area around all the chunks under an element.
void surround_chunks(const Element& parent, Area& all) {
    for (const Element& child : parent.children()) {
        if (child.node->name != "chunk") {
            surround_chunks(child, all);
        } else if (const Area one = area_of(child); all.empty()) {
            all = one;
        } else {
            all = {std::min(all.left, one.left), std::min(all.top, one.top),
                   std::max(all.right, one.right), std::max(all.bottom, one.bottom)};
        }
    }
}

std::size_t count_tile_layers(const Element& parent) {
    std::size_t count = parent.children("layer").size();
    for (const Element& group : parent.children("group")) {
        count += count_tile_layers(group);
    }
    return count;
}

std::size_t cells_in(const Area& area) {
    return static_cast<std::size_t>((area.right - area.left) * (area.bottom - area.top));
}

void check_cell_count(std::size_t count, const Element& where) {
    if (count > kMostCells) {
        where.refuse(
            fmt::format("the layers have more than {} cells together; split the map", kMostCells));
    }
}

/// A layer's tint, within a group that has one too.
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

/// Tiled draws a layer's objects from the top of the map down, unless a designer orders them.
std::vector<Element> objects_as_drawn(const Element& layer) {
    std::vector<Element> objects = layer.children("object");
    if (layer.text("draworder") != "index") {
        std::ranges::stable_sort(objects, {}, [](const Element& it) { return it.number("y"); });
    }
    return objects;
}

std::size_t bytes_in(const MapPropertyList& properties) {
    std::size_t bytes = 0;
    for (const MapPropertyData& it : properties) {
        bytes += sizeof it + it.name.size() + it.text.size() + it.place.file.size();
    }
    return bytes;
}

class MapReader {
public:
    MapReader(const File& file, const OpenFile& open, const MeasureImage& measure)
        : documents_(open), root_(documents_.add(file, "map")), tiles_(documents_, measure, map_) {}

    Map read() {
        read_size();
        read_properties(root_, map_.properties);
        read_layers(root_, {});
        link_objects();
        return std::move(map_);
    }

private:
    void read_size() {
        if (const std::string kind = root_.text("orientation"); kind != "orthogonal") {
            root_.refuse(
                fmt::format("the map is {}, and Kiln reads only orthogonal ones; change its "
                            "orientation under Map Properties",
                            kind));
        }
        surround_chunks(root_, area_);
        area_ = area_.empty() ? area_of(root_) : area_;
        const std::int64_t width = area_.right - area_.left;
        const std::int64_t height = area_.bottom - area_.top;
        if (area_.empty() || std::max(width, height) > kMaxMapSide) {
            root_.refuse(
                fmt::format("the map has {}×{} cells, and a side must have 1 to {}; resize it",
                            width, height, kMaxMapSide));
        }
        check_cell_count(cells_in(area_) * count_tile_layers(root_), root_);
        map_.width = static_cast<std::uint32_t>(width);
        map_.height = static_cast<std::uint32_t>(height);
        map_.origin = {static_cast<float>(-area_.left), static_cast<float>(-area_.top)};
        map_.cell_pixels = root_.pair("tilewidth", "tileheight");
        if (map_.cell_pixels.x < 1 || map_.cell_pixels.y < 1) {
            root_.refuse("the map's tiles have no size; set it under Map Properties");
        }
    }

    layout::LayerRecord look_of(const Element& layer, const layout::LayerRecord& group) const {
        const Vec2 offset = layer.pair("offsetx", "offsety");
        const Vec2 parallax = layer.pair("parallaxx", "parallaxy", 1);
        layout::LayerRecord look = group;
        look.offset.x += offset.x / map_.cell_pixels.x;
        look.offset.y += offset.y / map_.cell_pixels.y;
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
        MapLayerData layer{
            .record = look_of(element, group.record),
            .name = (group.name.empty() ? "" : group.name + "/") + element.text("name"),
            .properties = group.properties};
        read_properties(element, layer.properties);
        count_details(bytes_in(layer.properties) + layer.name.size());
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
        for (const Element& object : objects_as_drawn(layer)) {
            add_object(read_object(object, root_, documents_, tiles_, map_));
        }
        if (const Element image = layer.child("image"); !image.text("source").empty()) {
            add_object(read_image(image, tiles_, map_));
        }
    }

    void read_tiles(const Element& layer, std::vector<std::uint32_t>& cells) {
        cells.resize(std::size_t{map_.width} * map_.height);
        const Element data = layer.child("data");
        if (data && root_.whole("infinite") == 0) {
            place_cells(data, data, area_, cells);
        }
        for (const Element& chunk : data.children("chunk")) {
            place_cells(data, chunk, area_of(chunk), cells);
        }
    }

    void count_details(std::size_t bytes) {
        detail_bytes_ += bytes;
        if (detail_bytes_ > kMostDetailBytes) {
            root_.refuse(
                fmt::format("the properties and points of its layers and objects take over {} MB; "
                            "split the map",
                            kMostDetailBytes >> 20));
        }
    }

    void place_cells(const Element& data, const Element& holder, const Area& area,
                     std::vector<std::uint32_t>& cells) {
        if (area.empty()) {
            holder.refuse("this chunk has no size; save the map again in Tiled");
        }
        const auto width = static_cast<std::size_t>(area.right - area.left);
        read_cells_ += cells_in(area);  // Chunks could lie on top of one another.
        check_cell_count(read_cells_, holder);
        const auto numbered = read_cells(data, holder, cells_in(area));
        const std::size_t first = (area.top - area_.top) * map_.width + area.left - area_.left;
        std::uint32_t cell = 0;
        for (std::size_t at = 0; at < numbered.size(); ++at) {
            if (at == 0 || numbered[at] != numbered[at - 1]) {
                cell = tiles_.cell(root_, numbered[at], holder);
            }
            cells[first + at / width * map_.width + at % width] = cell;
        }
    }

    void add_object(MapObjectData object) {
        object.record.layer = static_cast<std::uint32_t>(map_.layers.size() - 1);
        for (Vec2& point : object.points) {
            point = point + map_.origin + map_.layers.back().record.offset;
        }
        count_details(bytes_in(object.properties) + object.points.size() * sizeof(Vec2) +
                      object.name.size() + object.type.size() + object.text.size());
        map_.objects.push_back(std::move(object));
    }

    /// A property names an object by its number in Tiled, and 0 is none.
    void link_objects() {
        std::map<double, double> indices;
        for (std::size_t index = 0; index < map_.objects.size(); ++index) {
            indices[map_.objects[index].record.number] = static_cast<double>(index);
        }
        indices[0] = -1;
        for_each_property(map_, [&](MapPropertyData& property) {
            if (property.type != PropertyType::kObject) {
                return;
            }
            if (!indices.contains(property.number)) {
                throw TiledError(
                    fmt::format("\"{}\" refers to object {}, which is gone; pick another",
                                property.name, property.number),
                    property.place);
            }
            property.number = indices[property.number];
        });
    }

    Documents documents_;
    Element root_;
    Map map_;
    Tiles tiles_;
    Area area_;
    std::size_t detail_bytes_ = 0;
    std::size_t read_cells_ = 0;
};

}  // namespace

Map read_map(const File& file, const OpenFile& open, const MeasureImage& measure) {
    return MapReader(file, open, measure).read();
}

}  // namespace kiln::formats::tiled
