#include "kiln/mesh.h"

#include <algorithm>

#include "element_at.h"
#include "kiln/layout/bounds.h"

namespace kiln {
namespace {

template <class Element>
bool all_below(Bytes bytes, std::size_t limit) {
    // This works in rows of a fixed length, which compilers turn into vector instructions.
    std::array<Element, 16 / sizeof(Element)> largest{};
    const std::size_t count = bytes.size() / sizeof(Element);
    std::size_t index = 0;
    for (; index + largest.size() <= count; index += largest.size()) {
        const auto row = element_at<decltype(largest)>(bytes.data(), index / largest.size());
        for (std::size_t at = 0; at < row.size(); ++at) {
            largest[at] = row[at] > largest[at] ? row[at] : largest[at];
        }
    }
    for (; index < count; ++index) {
        largest[0] = std::max(largest[0], element_at<Element>(bytes.data(), index));
    }
    return bytes.empty() || *std::max_element(largest.begin(), largest.end()) < limit;
}

bool joints_are_in_range(const Stream& stream, std::size_t count) {
    switch (stream.type) {
        case ElementType::kUint8: return all_below<std::uint8_t>(stream.bytes, count);
        case ElementType::kUint16: return all_below<std::uint16_t>(stream.bytes, count);
        default: return false;
    }
}

float read_signed_bits(std::uint32_t word, std::size_t component) {
    const int width = component < 3 ? 10 : 2;
    const int from_top = 32 - width - static_cast<int>(component) * 10;
    const int value = static_cast<std::int32_t>(word << from_top) >> (32 - width);
    return std::max(-1.0F, static_cast<float>(value) / static_cast<float>((1 << (width - 1)) - 1));
}

float read_unsigned_bits(std::uint32_t word, std::size_t component) {
    const std::uint32_t full = component < 3 ? 1023 : 3;
    return static_cast<float>((word >> (10 * component)) & full) / static_cast<float>(full);
}

float read_element(ElementType type, Bytes vertex, std::size_t component) {
    switch (type) {
        case ElementType::kFloat32: return element_at<float>(vertex.data(), component);
        case ElementType::kUnorm16:
            return static_cast<float>(element_at<std::uint16_t>(vertex.data(), component)) / 65535;
        case ElementType::kUnorm8:
            return static_cast<float>(element_at<std::uint8_t>(vertex.data(), component)) / 255;
        case ElementType::kUint16: return element_at<std::uint16_t>(vertex.data(), component);
        case ElementType::kUint8: return element_at<std::uint8_t>(vertex.data(), component);
        case ElementType::kSnorm10:
            return read_signed_bits(element_at<std::uint32_t>(vertex.data(), 0), component);
        case ElementType::kUnorm10:
            return read_unsigned_bits(element_at<std::uint32_t>(vertex.data(), 0), component);
    }
    return 0;
}

}  // namespace

std::size_t Stream::stride() const {
    const std::size_t count = components <= 4 ? components : 0;
    switch (type) {
        case ElementType::kFloat32: return count * 4;
        case ElementType::kUnorm16:
        case ElementType::kUint16: return (count + 1) / 2 * 4;
        case ElementType::kUnorm8:
        case ElementType::kUint8:
        case ElementType::kSnorm10:
        case ElementType::kUnorm10: return count > 0 ? 4 : 0;
    }
    return 0;
}

Vec4 Stream::read(std::size_t vertex) const {
    Vec4 value{};
    const std::size_t size = stride();
    if (size == 0 || vertex >= bytes.size() / size) {
        return value;
    }
    for (std::size_t index = 0; index < components; ++index) {
        value[index] =
            offset[index] + scale[index] * read_element(type, bytes.subspan(vertex * size), index);
    }
    return value;
}

Stream Mesh::stream(std::size_t index) const {
    const layout::StreamRecord it = item(scene_, record_.streams, index);
    return {it.attribute,          it.set, it.type, it.components, it.offset, it.scale,
            view(scene_, it.bytes)};
}

Stream Mesh::find_stream(Attribute attribute, std::size_t set) const {
    for (std::size_t index = 0; index < stream_count(); ++index) {
        if (const Stream found = stream(index); found.attribute == attribute && found.set == set) {
            return found;
        }
    }
    return {};
}

Bytes Mesh::index_bytes() const { return view(scene_, record_.indices); }

std::uint32_t Mesh::index(std::size_t position) const {
    const Bytes bytes = index_bytes();
    if (index_size() == 2) {
        return position < bytes.size() / 2 ? element_at<std::uint16_t>(bytes.data(), position) : 0;
    }
    return position < bytes.size() / 4 ? element_at<std::uint32_t>(bytes.data(), position) : 0;
}

Level Mesh::level(std::size_t index) const {
    const layout::LevelRecord record = item(scene_, record_.levels, index);
    return {record.error, view(scene_, record.parts)};
}

std::span<const Joint> Mesh::joints() const { return view(scene_, record_.joints); }
std::span<const layout::ShapeRecord> Mesh::shapes() const { return view(scene_, record_.shapes); }

std::span<const layout::VertexShift> Mesh::shifts(const layout::ShapeRecord& shape) const {
    return view(scene_, shape.shifts);
}

bool Mesh::streams_are_valid() const {
    for (std::size_t index = 0; index < stream_count(); ++index) {
        const Stream it = stream(index);
        if (it.stride() == 0 || it.bytes.size() != std::uint64_t{it.stride()} * vertex_count()) {
            return false;
        }
        if (it.attribute == Attribute::kJoints && !joints_are_in_range(it, joints().size())) {
            return false;
        }
    }
    return !find_stream(Attribute::kPosition).bytes.empty();
}

bool Mesh::triangles_are_valid(std::size_t materials) const {
    bool valid = index_size() == 2
                     ? all_below<std::uint16_t>(index_bytes(), vertex_count())
                     : index_size() == 4 && all_below<std::uint32_t>(index_bytes(), vertex_count());
    for (const layout::LevelRecord& level : view(scene_, record_.levels)) {
        valid = valid && all_fit(scene_, level.parts);
        for (const MeshPart& part : view(scene_, level.parts)) {
            const std::uint64_t end = std::uint64_t{part.first_index} + part.index_count;
            valid = valid && part.index_count % 3 == 0 &&
                    end * index_size() <= index_bytes().size() &&
                    (part.material == kNoIndex || part.material < materials);
        }
    }
    return valid;
}

bool Mesh::is_valid(const Limits& limits) const {
    bool valid = all_fit(scene_, record_.streams, record_.indices, record_.levels, record_.joints,
                         record_.shapes) &&
                 streams_are_valid() && triangles_are_valid(limits.materials);
    for (const Joint& joint : joints()) {
        valid = valid && (joint.node == kNoIndex || joint.node < limits.nodes);
    }
    for (const layout::ShapeRecord& shape : shapes()) {
        const auto is_in_range = [&](const layout::VertexShift& it) {
            return it.vertex < vertex_count();
        };
        const std::span<const layout::VertexShift> all = shifts(shape);
        valid = valid && shape.channel < limits.channels && all_fit(scene_, shape.shifts) &&
                std::all_of(all.begin(), all.end(), is_in_range);
    }
    return valid;
}

}  // namespace kiln
