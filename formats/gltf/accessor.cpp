#include "formats/gltf/accessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace kiln::formats::gltf {
namespace {

template <class Number>
double read_number(const std::byte* element, std::size_t component, bool is_normalized) {
    Number number{};
    std::memcpy(&number, element + component * sizeof number, sizeof number);
    const double value = number;
    return is_normalized ? std::max(value / std::numeric_limits<Number>::max(), -1.0) : value;
}

double read_component(const std::byte* element, std::size_t component,
                      const ElementLayout& layout) {
    switch (layout.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return read_number<std::int8_t>(element, component, layout.is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return read_number<std::uint8_t>(element, component, layout.is_normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return read_number<std::int16_t>(element, component, layout.is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return read_number<std::uint16_t>(element, component, layout.is_normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return read_number<std::uint32_t>(element, component, layout.is_normalized);
        default: return read_number<float>(element, component, false);
    }
}

}  // namespace

std::size_t ElementLayout::size() const {
    switch (component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return width;
        case TINYGLTF_COMPONENT_TYPE_SHORT:
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return width * 2;
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        case TINYGLTF_COMPONENT_TYPE_FLOAT: return width * 4;
        default: throw_damaged(fmt::format("it has numbers of the type {}", component_type));
    }
}

Accessor::Accessor(Bytes bytes, std::size_t count, const ElementLayout& layout)
    : count_(count), layout_(layout) {
    const std::size_t size = layout.size();
    layout_.stride = layout.stride > 0 ? layout.stride : size;
    // A count above the bytes' size is too large anyway, and the product could wrap around.
    const std::size_t most = std::min(count, bytes.size() + 1);
    bytes_ = part_of(bytes, 0, count > 0 ? (most - 1) * layout_.stride + size : 0);
}

Accessor Accessor::open(const Document& document, Buffers& buffers, int index) {
    const tinygltf::Accessor& from = item_at(document.model.accessors, index, "accessor");
    const ElementLayout layout{
        .component_type = from.componentType,
        .width = static_cast<std::size_t>(
            tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(from.type))),
        .is_normalized = from.normalized,
        .stride = item_at(document.model.bufferViews, from.bufferView, "buffer view").byteStride};
    Accessor accessor({}, 0, layout);
    accessor.count_ = from.count;
    if (from.bufferView != document.blank_view) {
        const Bytes view = buffers.view(from.bufferView);
        accessor = {part_of(view, from.byteOffset, view.size() - from.byteOffset), from.count,
                    layout};
    }
    if (from.sparse.isSparse) {
        accessor.add_sparse(from, buffers);
    }
    return accessor;
}

void Accessor::add_sparse(const tinygltf::Accessor& from, Buffers& buffers) {
    const auto count = static_cast<std::size_t>(std::max(from.sparse.count, 0));
    const auto part_in = [&](const auto& place, std::size_t element_size) {
        return part_of(buffers.view(place.bufferView), static_cast<std::size_t>(place.byteOffset),
                       count * element_size);
    };
    const ElementLayout layout{.component_type = from.sparse.indices.componentType, .width = 1};
    const Accessor indices(part_in(from.sparse.indices, layout.size()), count, layout);
    for (std::size_t at = 0; at < count; ++at) {
        const double index = indices.number(at);
        const double least = replaced_.empty() ? 0 : replaced_.back() + 1.0;
        if (const bool fits = index >= least && index < static_cast<double>(count_); !fits) {
            throw_damaged("a sparse accessor's indices are out of order or out of range");
        }
        replaced_.push_back(static_cast<std::uint32_t>(index));
    }
    replacements_ = part_in(from.sparse.values, layout_.size());
}

void Accessor::require(std::size_t count, std::size_t least_width, std::size_t most_width) const {
    if (count_ < count || width() < least_width || width() > most_width) {
        throw_damaged("an accessor is too short, or of the wrong type for its use");
    }
}

const std::byte* Accessor::find(std::size_t element) const {
    const auto place = std::ranges::lower_bound(replaced_, element);
    if (place != replaced_.end() && *place == element) {
        return &replacements_[static_cast<std::size_t>(place - replaced_.begin()) * layout_.size()];
    }
    return bytes_.empty() ? nullptr : &bytes_[element * layout_.stride];
}

double Accessor::number(std::size_t element, std::size_t component) const {
    const std::byte* bytes = find(element);
    return bytes != nullptr ? read_component(bytes, component, layout_) : 0;
}

Vec4 Accessor::vector(std::size_t element, const Vec4& absent) const {
    const std::byte* bytes = find(element);
    Vec4 value = absent;
    for (std::size_t at = 0; at < std::min(width(), value.size()); ++at) {
        value[at] = bytes != nullptr ? static_cast<float>(read_component(bytes, at, layout_)) : 0;
    }
    return value;
}

}  // namespace kiln::formats::gltf
