// Meshes, for the GPU or for deforming on the CPU. The caller owns the arrays that a call fills. If
// one is too short, the call fails with `KILN_BUFFER_TOO_SMALL` and writes nothing.
#pragma once

#include "kiln/c/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnMesh {
    KilnBounds bounds;
    size_t vertex_count, joint_count, level_count;
    KilnBytes indices;  ///< The index buffer of all levels of detail.
    size_t index_size;  ///< 2 or 4 bytes.
    uint64_t opaque[14];
} KilnMesh;

/// Returns a view of a mesh, which points into the pack. It is empty for an index out of range.
KilnMesh kiln_scene_mesh(const KilnScene* scene, size_t index);

enum {
    KILN_ATTRIBUTE_POSITION,
    KILN_ATTRIBUTE_NORMAL,
    KILN_ATTRIBUTE_TANGENT,
    KILN_ATTRIBUTE_UV,
    KILN_ATTRIBUTE_COLOR,
    KILN_ATTRIBUTE_JOINTS,
    KILN_ATTRIBUTE_WEIGHTS,
    KILN_ATTRIBUTE_DUAL_SHARE,
};

enum {
    KILN_FLOAT32,
    KILN_UNORM16,
    KILN_UNORM8,
    KILN_UINT16,
    KILN_UINT8,
    KILN_SNORM10,
    KILN_UNORM10
};

/// One attribute of every vertex, for a vertex buffer. A value is `offset + scale * element`.
typedef struct KilnStream {
    uint32_t type;  ///< Such as `KILN_UNORM16`.
    uint32_t components;
    size_t stride;
    float offset[4], scale[4];
    KilnBytes bytes;
} KilnStream;

/// Returns the stream of an attribute. Its bytes lie in the pack, and are empty if the mesh lacks
/// it.
KilnStream kiln_mesh_stream(const KilnMesh* mesh, uint32_t attribute, size_t set);

/// A run of triangles, counterclockwise from the front.
typedef struct KilnMeshPart {
    uint32_t first_index, index_count, material;
} KilnMeshPart;

typedef struct KilnLevel {
    float error;  ///< Its rough distance from level 0.
    const KilnMeshPart* parts;
    size_t part_count;
} KilnLevel;

/// Returns a level of detail, or an empty one for an index out of range. Its parts lie in the pack.
KilnLevel kiln_mesh_level(const KilnMesh* mesh, size_t index);

/// Fills `skinning` with a matrix for each bone of the instance's mesh, or with one for a mesh
/// without bones. The API calls a bone a joint.
KilnError kiln_skinning_matrices(const KilnScene* scene, const KilnInstance* instance,
                                 const KilnMat4* worlds, size_t world_count, KilnMat4* skinning,
                                 size_t count);

typedef struct KilnVertex {
    KilnVec3 position, normal, tangent;
    float bitangent_sign;
    KilnVec2 uv;
} KilnVertex;

/// Decodes each of the mesh's vertices, in the bind pose. Call this first.
KilnError kiln_unpack_vertices(const KilnMesh* mesh, KilnVertex* vertices, size_t count);

/// Adds the blend shapes to unpacked vertices. `channels` has a value for each of the scene's
/// channels.
KilnError kiln_apply_shapes(const KilnMesh* mesh, const float* channels, size_t channel_count,
                            KilnVertex* vertices, size_t count);

/// Moves unpacked vertices to world space. Call this last.
KilnError kiln_skin_vertices(const KilnMesh* mesh, const KilnMat4* skinning, size_t skinning_count,
                             KilnVertex* vertices, size_t count);

/// Exact normals and tangents have length 1, and are right under non-uniform scale and mirroring.
/// Fast ones are only multiplied by the blended matrix, as most vertex shaders do it.
enum { KILN_EXACT_NORMALS, KILN_FAST_NORMALS };

/// Skins from one array into another, so that a mesh without blend shapes is unpacked only once.
/// Both have `count` vertices. They are the same array, or do not overlap.
KilnError kiln_skin_vertices_into(const KilnMesh* mesh, const KilnMat4* skinning,
                                  size_t skinning_count, const KilnVertex* unpacked,
                                  KilnVertex* skinned, size_t count, uint32_t normals);

#ifdef __cplusplus
}
#endif
