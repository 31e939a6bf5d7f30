#pragma once

#include <cstdint>
#include <span>

#include "kiln/bytes.h"
#include "kiln/layout/mesh.h"

namespace kiln {

/// One attribute of every vertex, tightly packed and ready for a vertex buffer. Its bytes lie in
/// the pack.
struct Stream {
    Attribute attribute{};
    std::uint8_t set = 0;
    ElementType type{};
    std::uint8_t components = 0;

    /// A shader gets the value as `offset + scale * element`.
    Vec4 offset{};
    Vec4 scale{1, 1, 1, 1};
    Bytes bytes;

    /// Returns the bytes of one vertex, or 0 for a type that this loader does not know.
    std::size_t stride() const;

    /// Decodes one vertex. It returns zeros for a vertex that is out of range.
    Vec4 read(std::size_t vertex) const;
};

/// The triangles at one level of detail. All levels share the vertices, and so their weights.
struct Level {
    float error = 0;  ///< Its rough distance from level 0, in the mesh's space.
    std::span<const MeshPart> parts;
};

/// A view of one mesh of a scene. It and each array that it returns point into the scene's pack. An
/// index that is out of range gives an empty value.
class Mesh {
public:
    /// Makes an empty mesh.
    Mesh() = default;

    /// Views a record of the given scene's entry, without checking it. `Scene::mesh` calls this.
    Mesh(Bytes scene, const layout::MeshRecord& record) : scene_(scene), record_(record) {}

    /// Returns the box around the mesh in its bind pose, without blend shapes.
    Bounds bounds() const { return record_.bounds; }

    /// Returns the number of vertices, which all levels of detail share.
    std::size_t vertex_count() const { return record_.vertex_count; }

    /// Returns the number of vertex streams.
    std::size_t stream_count() const { return record_.streams.count; }

    /// Returns a vertex stream by its index.
    Stream stream(std::size_t index) const;

    /// Returns the stream of an attribute. Its bytes are empty if the mesh lacks it.
    Stream find_stream(Attribute attribute, std::size_t set = 0) const;

    /// Returns the index buffer of all levels of detail.
    Bytes index_bytes() const;

    /// Returns the size of one index, which is 2 or 4 bytes.
    std::size_t index_size() const { return record_.index_size; }

    /// Returns one index of the index buffer, or 0 past its end.
    std::uint32_t index(std::size_t position) const;

    /// Returns the number of levels of detail.
    std::size_t level_count() const { return record_.levels.count; }

    /// Returns a level of detail. Level 0 is the full mesh.
    Level level(std::size_t index) const;

    /// Returns the bones that the vertices refer to. The API calls a bone a joint.
    std::span<const Joint> joints() const;

    /// Returns whether the mesh has bones.
    bool skinned() const { return record_.joints.count > 0; }

    /// Returns the blend shapes and their in-betweens.
    std::span<const layout::ShapeRecord> shapes() const;

    /// Returns the vertex offsets of one of `shapes()`.
    std::span<const layout::VertexShift> shifts(const layout::ShapeRecord& shape) const;

    /// The counts of the scene that holds the mesh, for checking its indices.
    struct Limits {
        std::size_t nodes = 0;
        std::size_t materials = 0;
        std::size_t channels = 0;
    };

    /// Returns whether all arrays and indices are in range. A mesh that comes from a `Scene` is
    /// always valid.
    bool is_valid(const Limits& limits) const;

private:
    bool streams_are_valid() const;
    bool triangles_are_valid(std::size_t materials) const;

    Bytes scene_;
    layout::MeshRecord record_;
};

}  // namespace kiln
