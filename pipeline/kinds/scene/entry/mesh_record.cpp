#include "pipeline/kinds/scene/entry/mesh_record.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "kiln/mesh.h"

namespace kiln::pipeline {
namespace {

constexpr float kUnorm16 = 65535;

/// This is a quarter of a texel in a texture that is 4,096 wide.
constexpr float kCoarsestUvStep = 1.0F / 16384;

Vec4 widen(float value) { return {value}; }
Vec4 widen(Vec2 value) { return {value.x, value.y}; }
Vec4 widen(Vec3 value) { return {value.x, value.y, value.z}; }
Vec4 widen(const Vec4& value) { return value; }

/// Sets a stream's offset and scale so that its elements run from 0 to 1.
template <class Value>
void span_values(const std::vector<Value>& values, layout::StreamRecord& stream) {
    for (std::size_t at = 0; at < stream.components; ++at) {
        const auto component = [&](const Value& it) { return widen(it)[at]; };
        const auto [least, most] = std::ranges::minmax(values, {}, component);
        stream.offset[at] = component(least);
        stream.scale[at] = component(most) - component(least);
    }
}

template <class Element>
void put_elements(std::byte* vertex, const Vec4& value, std::size_t count, float full) {
    for (std::size_t at = 0; at < count; ++at) {
        const auto element = static_cast<Element>(std::lround(value[at] * full));
        std::memcpy(vertex + at * sizeof element, &element, sizeof element);
    }
}

std::uint32_t pack_unorm10(const Vec4& value) {
    std::uint32_t word = 0;
    for (std::size_t at = 0; at < value.size(); ++at) {
        const float full = at < 3 ? 1023 : 3;
        const long element = std::lround(std::clamp(value[at], 0.0F, 1.0F) * full);
        word |= static_cast<std::uint32_t>(element) << (10 * at);
    }
    return word;
}

void put_vertex(std::byte* vertex, Vec4 value, const layout::StreamRecord& stream) {
    for (std::size_t at = 0; at < stream.components; ++at) {
        value[at] = stream.scale[at] != 0 ? (value[at] - stream.offset[at]) / stream.scale[at] : 0;
    }
    switch (stream.type) {
        case ElementType::kFloat32:
            std::memcpy(vertex, value.data(), stream.components * sizeof(float));
            break;
        case ElementType::kUnorm16:
            put_elements<std::uint16_t>(vertex, value, stream.components, kUnorm16);
            break;
        case ElementType::kUnorm8:
            put_elements<std::uint8_t>(vertex, value, stream.components, 255);
            break;
        case ElementType::kUint16:
            put_elements<std::uint16_t>(vertex, value, stream.components, 1);
            break;
        case ElementType::kUint8:
            put_elements<std::uint8_t>(vertex, value, stream.components, 1);
            break;
        default: {
            const std::uint32_t word = pack_unorm10(value);
            std::memcpy(vertex, &word, sizeof word);
        }
    }
}

class StreamWriter {
public:
    explicit StreamWriter(formats::EntryBuilder& builder) : builder_(builder) {}

    template <class Value>
    void add(const layout::StreamRecord& stream, const std::vector<Value>& values) {
        add(stream, values, [](const Value& it) { return widen(it); });
    }

    template <class Value, class ToVec4>
    void add(layout::StreamRecord stream, const std::vector<Value>& values, const ToVec4& to_vec4) {
        const std::size_t stride =
            Stream{.type = stream.type, .components = stream.components}.stride();
        Buffer bytes(values.size() * stride);
        for (std::size_t vertex = 0; vertex < values.size(); ++vertex) {
            put_vertex(&bytes[vertex * stride], to_vec4(values[vertex]), stream);
        }
        if (!values.empty()) {
            stream.bytes = builder_.add(bytes, kAlignment);
            streams_.push_back(stream);
        }
    }

    /// Adds a stream, in 16 bits if the steps are then fine enough.
    template <class Value>
    void add_spanned(Attribute attribute, std::size_t set, const std::vector<Value>& values,
                     float coarsest_step) {
        const layout::StreamRecord plain{attribute, static_cast<std::uint8_t>(set),
                                         ElementType::kFloat32, sizeof(Value) / sizeof(float)};
        layout::StreamRecord spanned = plain;
        spanned.type = ElementType::kUnorm16;
        span_values(values, spanned);
        const bool is_fine = std::ranges::max(std::span(spanned.scale).first(plain.components)) <=
                             coarsest_step * kUnorm16;
        // Direct3D has no format of three 16-bit components, so the padding counts as a w of 1.
        if (spanned.components == 3) {
            spanned.components = 4;
            spanned.offset[3] = 1;
            spanned.scale[3] = 0;
        }
        add(is_fine ? spanned : plain, values);
    }

    /// Adds unit vectors in 10 bits an axis. The highest element is 1,022, so that 511 stands for
    /// 0.
    template <class Value>
    void add_directions(Attribute attribute, const std::vector<Value>& values) {
        constexpr float kSpan = 1023.0F / 511;
        layout::StreamRecord stream{attribute, 0, ElementType::kUnorm10, 4};
        const bool has_sign = attribute == Attribute::kTangent;
        stream.offset = {-1, -1, -1, has_sign ? -1.0F : 0.0F};
        stream.scale = {kSpan, kSpan, kSpan, has_sign ? 2.0F : 0.0F};
        add(stream, values);
    }

    void add_colors(std::size_t set, const std::vector<Color>& colors) {
        const auto is_plain = [](const Color& it) {
            return std::ranges::min(it) >= 0 && std::ranges::max(it) <= 1;
        };
        const ElementType type =
            std::ranges::all_of(colors, is_plain) ? ElementType::kUnorm8 : ElementType::kFloat32;
        add({Attribute::kColor, static_cast<std::uint8_t>(set), type, 4}, colors);
    }

    void add_influences(std::uint8_t set, const TriangleMesh& mesh) {
        const std::size_t first = std::size_t{set} * 4;
        const auto four = [&](const auto& all, float unit) {
            Vec4 value{};
            std::ranges::transform(std::span(all).subspan(first, 4), value.begin(),
                                   [&](float it) { return it / unit; });
            return value;
        };
        if (std::ranges::any_of(mesh.influences,
                                [&](const Influences& it) { return it.weights[first] > 0; })) {
            const ElementType type =
                mesh.joints.size() <= 256 ? ElementType::kUint8 : ElementType::kUint16;
            add({Attribute::kJoints, set, type, 4}, mesh.influences,
                [&](const Influences& it) { return four(it.joints, 1); });
            add({Attribute::kWeights, set, ElementType::kUnorm16, 4}, mesh.influences,
                [&](const Influences& it) { return four(it.weights, kUnorm16); });
        }
    }

    layout::Array<layout::StreamRecord> finish() { return builder_.add(streams_); }

private:
    formats::EntryBuilder& builder_;
    std::vector<layout::StreamRecord> streams_;
};

layout::Array<layout::StreamRecord> add_streams(formats::EntryBuilder& builder,
                                                const TriangleMesh& mesh) {
    StreamWriter streams(builder);
    streams.add_spanned(Attribute::kPosition, 0, mesh.positions, mesh.coarsest_step);
    streams.add_directions(Attribute::kNormal, mesh.normals);
    streams.add_directions(Attribute::kTangent, mesh.tangents);
    for (std::size_t set = 0; set < mesh.uv_sets.size(); ++set) {
        streams.add_spanned(Attribute::kUv, set, mesh.uv_sets[set], kCoarsestUvStep);
    }
    for (std::size_t set = 0; set < mesh.color_sets.size(); ++set) {
        streams.add_colors(set, mesh.color_sets[set]);
    }
    streams.add_influences(0, mesh);
    streams.add_influences(1, mesh);
    streams.add({Attribute::kDualShare, 0, ElementType::kUnorm16, 1}, mesh.dual_shares);
    return streams.finish();
}

template <class Index>
layout::Array<std::byte> add_indices(formats::EntryBuilder& builder,
                                     const std::vector<std::uint32_t>& wide) {
    const layout::Array<Index> array =
        builder.add(std::vector<Index>(wide.begin(), wide.end()), kAlignment);
    return {array.offset, static_cast<std::uint32_t>(array.count * sizeof(Index))};
}

std::array<std::int16_t, 3> in_steps(Vec3 shift, float step) {
    const auto round = [&](float it) {
        return static_cast<std::int16_t>(std::lround(std::clamp(it / step, -32767.0F, 32767.0F)));
    };
    return {round(shift.x), round(shift.y), round(shift.z)};
}

layout::ShapeRecord add_shape(formats::EntryBuilder& builder, const MeshShape& shape) {
    layout::ShapeRecord record = shape.record;
    record.position_step = std::numeric_limits<float>::min();
    for (const ShapeShift& shift : shape.shifts) {
        record.position_step = std::max(record.position_step, length(shift.position) / 32767);
    }
    std::vector<layout::VertexShift> shifts;
    for (const ShapeShift& it : shape.shifts) {
        shifts.push_back({it.vertex, in_steps(it.position, record.position_step),
                          in_steps(it.normal, layout::kNormalStep)});
    }
    record.shifts = builder.add(shifts);
    return record;
}

}  // namespace

layout::MeshRecord add_mesh(formats::EntryBuilder& builder, const TriangleMesh& mesh) {
    std::vector<layout::LevelRecord> levels;
    for (const MeshLevel& level : mesh.levels) {
        levels.push_back({level.error, builder.add(level.parts)});
    }
    std::vector<layout::ShapeRecord> shapes;
    for (const MeshShape& shape : mesh.shapes) {
        shapes.push_back(add_shape(builder, shape));
    }
    // The highest index of 16 bits restarts a strip.
    const bool is_small = mesh.positions.size() < 0xffff;
    return {.bounds = bounds_of(mesh.positions),
            .vertex_count = static_cast<std::uint32_t>(mesh.positions.size()),
            .index_size = is_small ? 2U : 4U,
            .streams = add_streams(builder, mesh),
            .indices = is_small ? add_indices<std::uint16_t>(builder, mesh.indices)
                                : add_indices<std::uint32_t>(builder, mesh.indices),
            .levels = builder.add(levels),
            .joints = builder.add(mesh.joints),
            .shapes = builder.add(shapes)};
}

}  // namespace kiln::pipeline
