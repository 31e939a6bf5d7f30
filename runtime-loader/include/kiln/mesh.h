#pragma once

#include <cstdint>
#include <span>

#include "kiln/bytes.h"
#include "kiln/layout/mesh.h"

namespace kiln {

/// One attribute of every vertex, tightly packed and ready for a vertex buffer.
struct Stream {
    Attribute attribute{};
    std::uint8_t set = 0;
    ElementType type{};
    std::uint8_t components = 0;

    /// A shader gets the value as `offset + scale * element`.
    Vec4 offset{};
    Vec4 scale{1, 1, 1, 1};
    Bytes bytes;

    /// The bytes of one vertex. 0 for a type that this loader does not know.
    std::size_t stride() const;

    /// Decodes one vertex. All zeros for one that is not there.
    Vec4 read(std::size_t vertex) const;
};

/// The triangles at one level of detail. All levels share the vertices, and so their weights.
struct Level {
    float error = 0;  ///< About how far it strays from level 0, in the mesh's space.
    std::span<const MeshPart> parts;
};

class Mesh {
public:
    Mesh() = default;
    Mesh(Bytes scene, const layout::MeshRecord& record) : scene_(scene), record_(record) {}

    /// As it was bound, without blend shapes.
    Bounds bounds() const { return record_.bounds; }
    std::size_t vertex_count() const { return record_.vertex_count; }

    std::size_t stream_count() const { return record_.streams.count; }
    Stream stream(std::size_t index) const;

    /// Its bytes are empty if the mesh lacks it.
    Stream find_stream(Attribute attribute, std::size_t set = 0) const;

    /// Those of all levels, in 2 or 4 bytes each.
    Bytes index_bytes() const;
    std::size_t index_size() const { return record_.index_size; }
    std::uint32_t index(std::size_t position) const;

    std::size_t level_count() const { return record_.levels.count; }
    Level level(std::size_t index) const;

    std::span<const Joint> joints() const;
    bool skinned() const { return record_.joints.count > 0; }

    std::span<const layout::ShapeRecord> shapes() const;
    std::span<const layout::VertexShift> shifts(const layout::ShapeRecord& shape) const;

    /// What the scene that holds it has, for checking its indices.
    struct Limits {
        std::size_t nodes = 0;
        std::size_t materials = 0;
        std::size_t channels = 0;
    };
    bool is_sound(const Limits& limits) const;

private:
    bool streams_are_sound() const;
    bool triangles_are_sound(std::size_t materials) const;

    Bytes scene_;
    layout::MeshRecord record_;
};

}  // namespace kiln
