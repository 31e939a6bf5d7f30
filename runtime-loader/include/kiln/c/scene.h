// Scenes are right-handed, Y up, in meters.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A mesh placed at a node.
typedef struct KilnInstance {
    KilnMat4 bind_world;
    uint32_t node, mesh;
    uint32_t follows_node;
} KilnInstance;

enum { KILN_MARKER_COLLISION = 1, KILN_MARKER_TRIGGER, KILN_MARKER_SPAWN };

/// A node that its name set apart for the game's logic.
typedef struct KilnMarker {
    uint32_t kind, node, collision_mesh;
} KilnMarker;

typedef struct KilnCamera {
    uint32_t node, target;
    KilnVec3 forward, up;
    float field_of_view;  ///< Vertical, in radians. 0 for an orthographic camera,
    float height;         ///< which sees so many meters.
    float aspect, near_distance, far_distance;
} KilnCamera;

enum { KILN_LIGHT_POINT, KILN_LIGHT_DIRECTIONAL, KILN_LIGHT_SPOT, KILN_LIGHT_AREA };

typedef struct KilnLight {
    uint32_t node, target, kind;
    KilnVec3 direction, color;
    float intensity, inner_angle, outer_angle;
} KilnLight;

typedef struct KilnScene {
    size_t node_count, channel_count, mesh_count, material_count, take_count, spline_count;
    const KilnInstance* instances;
    size_t instance_count;
    const KilnMarker* markers;
    size_t marker_count;
    const KilnCamera* cameras;
    size_t camera_count;
    const KilnLight* lights;
    size_t light_count;
    uint64_t opaque[24];
} KilnScene;

/// Verifies an entry and fills the caller's `scene`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_scene_open(KilnEntry entry, KilnScene* scene);

typedef struct KilnNode {
    KilnText name;
    KilnTransform local;
    uint32_t parent;  ///< It comes before its children.
    bool is_joint, is_hidden;
} KilnNode;

/// Returns a node, or an empty one for an index out of range. Its name lies in the pack.
KilnNode kiln_scene_node(const KilnScene* scene, size_t index);

/// Sets `node` to the index of the node with this name or path, such as "|hero|hips". It fails with
/// `KILN_NOT_FOUND` or `KILN_AMBIGUOUS`, and the index is then `KILN_NO_INDEX`.
KilnError kiln_scene_find_node(const KilnScene* scene, KilnId id, uint32_t* node);

/// Sets `channel` to the index of a channel such as "face.smile". It fails with `KILN_NOT_FOUND`,
/// and the index is then `KILN_NO_INDEX`.
KilnError kiln_scene_find_channel(const KilnScene* scene, KilnId id, uint32_t* channel);

/// An attribute that the artist added to a node.
typedef struct KilnProperty {
    KilnText text;
    const double* numbers;
    size_t number_count;
} KilnProperty;

/// Fills `property` with a node's attribute of this name in any letter case, which lies in the
/// pack. It fails with `KILN_NOT_FOUND`.
KilnError kiln_scene_find_property(const KilnScene* scene, size_t node, const char* name,
                                   KilnProperty* property);

typedef struct KilnMaterial {
    KilnText name;
    float base_color[4];
    KilnVec3 emissive;
    float metallic, roughness;
    size_t texture_count;
} KilnMaterial;

enum {
    KILN_SLOT_BASE_COLOR = 1,
    KILN_SLOT_NORMAL,
    KILN_SLOT_EMISSIVE,
    KILN_SLOT_SPECULAR,
    KILN_SLOT_ROUGHNESS,
    KILN_SLOT_METALLIC,
    KILN_SLOT_OCCLUSION,
    KILN_SLOT_OPACITY,
    KILN_SLOT_HEIGHT,
    KILN_SLOT_PROPERTY,
};

/// Unless `KilnSampling` has a rotation, the texture is sampled at `uv_offset + uv_scale * uv`.
typedef struct KilnMaterialTexture {
    uint32_t slot;
    KilnId texture;
    KilnId animation;  ///< If it has several frames, the sprite that times them.
    KilnVec2 uv_scale, uv_offset;
    uint32_t uv_set;
} KilnMaterialTexture;

/// Returns a material, or a plain white one for an index out of range. Its name lies in the pack.
KilnMaterial kiln_scene_material(const KilnScene* scene, size_t index);

/// Returns one of a material's textures, or an empty one for an index out of range.
KilnMaterialTexture kiln_scene_texture(const KilnScene* scene, size_t material, size_t index);

enum { KILN_ALPHA_OPAQUE = 1, KILN_ALPHA_MASK, KILN_ALPHA_BLEND };

/// The rest of a material. kiln/material.h explains each field.
typedef struct KilnShading {
    uint32_t alpha_mode;
    float alpha_cutoff, normal_scale, occlusion_strength, emissive_strength;
    bool is_two_sided, is_unlit;
} KilnShading;

/// Returns the rest of a material, or that of a plain one for an index out of range.
KilnShading kiln_scene_shading(const KilnScene* scene, size_t material);

enum { KILN_WRAP_REPEAT, KILN_WRAP_CLAMP, KILN_WRAP_MIRROR };
enum { KILN_FILTER_LINEAR, KILN_FILTER_NEAREST, KILN_FILTER_NO_MIPS };
enum {
    KILN_CHANNEL_RGB,
    KILN_CHANNEL_RED,
    KILN_CHANNEL_GREEN,
    KILN_CHANNEL_BLUE,
    KILN_CHANNEL_ALPHA
};

/// How a material reads one of its textures. kiln/material.h explains each field.
typedef struct KilnSampling {
    KilnText property;
    float rotation;
    uint8_t wrap_u, wrap_v, mag_filter, min_filter, mip_filter, channel;
    bool is_inverted;
} KilnSampling;

/// Returns how a texture is read, given the indices that `kiln_scene_texture` takes. Its text lies
/// in the pack.
KilnSampling kiln_scene_sampling(const KilnScene* scene, size_t material, size_t index);

/// Works as `kiln_scene_find_property` does, for a material.
KilnError kiln_scene_find_material_property(const KilnScene* scene, size_t material,
                                            const char* name, KilnProperty* property);

/// Returns the distance in meters at which a light ends, or 0 if it has no end.
float kiln_scene_light_range(const KilnScene* scene, size_t light);

typedef struct KilnTake {
    KilnText name;
    KilnId clip;
} KilnTake;

/// Returns a take, or an empty one for an index out of range. Its name lies in the pack.
KilnTake kiln_scene_take(const KilnScene* scene, size_t index);

/// A line through points, in its node's space.
typedef struct KilnSpline {
    uint32_t node;
    bool is_closed;
    const KilnVec3* points;
    size_t point_count;
} KilnSpline;

/// Returns a spline, or an empty one for an index out of range. Its points lie in the pack.
KilnSpline kiln_scene_spline(const KilnScene* scene, size_t index);

/// Fills `hit` with the nearest hit on the scene's collision meshes. It fails with `KILN_NOT_FOUND`
/// for a miss, and with `KILN_BUFFER_TOO_SMALL` unless `worlds` has a matrix for each node.
KilnError kiln_scene_cast_ray(const KilnScene* scene, const KilnMat4* worlds, size_t count,
                              KilnRay ray, KilnHit* hit);

#ifdef __cplusplus
}
#endif
