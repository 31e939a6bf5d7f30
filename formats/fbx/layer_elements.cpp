#include "formats/fbx/layer_elements.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/fbx/arrays.h"

namespace kiln::formats::fbx {
namespace {

/// Returns each corner's index in the layer's list.
std::vector<std::uint32_t> places_by_mapping(std::string_view mapping, const Faces& faces) {
    if (mapping == "ByPolygonVertex") {
        return faces.corner_places;
    }
    if (mapping == "ByVertice" || mapping == "ByVertex" || mapping == "ByControlPoint") {
        return faces.points;
    }
    std::vector<std::uint32_t> places;
    if (mapping == "ByPolygon" || mapping == "AllSame") {
        for (std::size_t face = 0; face < faces.sizes.size(); ++face) {
            places.insert(places.end(), faces.sizes[face],
                          mapping == "AllSame" ? 0 : faces.places[face]);
        }
    }
    return places;
}

}  // namespace

/// A face's last corner has its bits inverted.
Faces read_faces(const Record& geometry, std::size_t point_count) {
    const std::vector<std::int64_t> indices = read_integers(geometry.child("PolygonVertexIndex"));
    Faces faces;
    faces.points.reserve(indices.size());
    faces.corner_places.reserve(indices.size());
    std::uint32_t size = 0;
    std::uint32_t place = 0;
    for (std::uint32_t corner = 0; corner < indices.size(); ++corner) {
        const std::int64_t point = indices[corner] < 0 ? ~indices[corner] : indices[corner];
        if (static_cast<std::size_t>(point) >= point_count) {
            throw_damaged("a face uses a vertex that does not exist");
        }
        faces.points.push_back(static_cast<std::uint32_t>(point));
        faces.corner_places.push_back(corner);
        ++size;
        if (indices[corner] >= 0 && corner + 1 < indices.size()) {
            continue;
        }
        if (size >= 3) {
            faces.sizes.push_back(size);
            faces.places.push_back(place);
        } else {
            faces.points.resize(faces.points.size() - size);
            faces.corner_places.resize(faces.points.size());
            faces.has_loose_edges = true;
        }
        size = 0;
        ++place;
    }
    return faces;
}

std::vector<const Record*> find_layers(const Record& geometry, std::string_view name) {
    std::vector<const Record*> layers;
    for (const Record& child : geometry.children) {
        if (child.name == name) {
            layers.push_back(&child);
        }
    }
    std::ranges::stable_sort(layers, {}, [](const Record* it) { return it->value().integer; });
    return layers;
}

LayerElement::LayerElement(const Record& layer, const Faces& faces, std::string_view values,
                           std::string_view indices, std::size_t width)
    : values_(read_reals(layer.child(values))), width_(width) {
    if (values_.size() < width) {
        return;
    }
    const std::string_view mapping = layer.child("MappingInformationType").value().bytes;
    items_ = places_by_mapping(mapping, faces);
    if (layer.child("ReferenceInformationType").value().bytes == "Direct" ||
        !layer.child(indices).exists() || indices.empty()) {
        return;
    }
    const std::vector<std::int64_t> lookup = read_integers(layer.child(indices));
    for (std::uint32_t& item : items_) {
        item = item < lookup.size() && lookup[item] >= 0 ? static_cast<std::uint32_t>(lookup[item])
                                                         : UINT32_MAX;
    }
}

glm::dvec4 LayerElement::value(std::size_t item) const {
    const bool is_there = (item + 1) * width_ <= values_.size();
    const auto number = [&](std::size_t at) {
        return is_there && at < width_ ? values_[item * width_ + at] : 0;
    };
    return {number(0), number(1), number(2), number(3)};
}

}  // namespace kiln::formats::fbx
