// Meshes, for the graphics card or for deforming on the CPU. An array that is too short gives
// `KILN_BUFFER_TOO_SMALL`.
#pragma once

#include "kiln/c/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnMesh {
    KilnBounds bounds;
    size_t vertex_count, joint_count, level_count;
    KilnBytes indices;  ///< Of all levels of detail.
    size_t index_size;  ///< 2 or 4 bytes.
    uint64_t opaque[14];
} KilnMesh;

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

enum { KILN_FLOAT32, KILN_UNORM16, KILN_UNORM8, KILN_UINT16, KILN_UINT8, KILN_SNORM10 };

/// One attribute of every vertex, for a vertex buffer. A value is `offset + scale * element`.
typedef struct KilnStream {
    uint32_t type;  ///< Such as `KILN_UNORM16`.
    uint32_t components;
    size_t stride;
    float offset[4], scale[4];
    KilnBytes bytes;
} KilnStream;

/// Its bytes are empty if the mesh lacks it.
KilnStream kiln_mesh_stream(const KilnMesh* mesh, uint32_t attribute, size_t set);

/// A run of triangles, anticlockwise from the front.
typedef struct KilnMeshPart {
    uint32_t first_index, index_count, material;
} KilnMeshPart;

typedef struct KilnLevel {
    float error;  ///< About how far it strays from level 0.
    const KilnMeshPart* parts;
    size_t part_count;
} KilnLevel;

KilnLevel kiln_mesh_level(const KilnMesh* mesh, size_t index);

/// Fills one matrix for each joint of the instance's mesh, or one for a mesh without joints.
KilnError kiln_skinning_matrices(const KilnScene* scene, const KilnInstance* instance,
                                 const KilnMat4* worlds, size_t world_count, KilnMat4* skinning,
                                 size_t count);

typedef struct KilnVertex {
    KilnVec3 position, normal, tangent;
    float bitangent_sign;
    KilnVec2 uv;
} KilnVertex;

/// Call them in this order. The last leaves the vertices in world space.
KilnError kiln_unpack_vertices(const KilnMesh* mesh, KilnVertex* vertices, size_t count);
KilnError kiln_apply_shapes(const KilnMesh* mesh, const float* channels, size_t channel_count,
                            KilnVertex* vertices, size_t count);
KilnError kiln_skin_vertices(const KilnMesh* mesh, const KilnMat4* skinning, size_t skinning_count,
                             KilnVertex* vertices, size_t count);

#ifdef __cplusplus
}
#endif
