// Posing, in the caller's arrays. Each has `count` items: one for each node, or for each channel.
// Too few give `KILN_BUFFER_TOO_SMALL`. A mask is a weight from 0 to 1 for each node, or null.
#pragma once

#include "kiln/c/scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct KilnClip {
    float duration;  ///< In seconds. The last pose holds after it.
    uint64_t opaque[16];
} KilnClip;

KilnError kiln_clip_open(KilnEntry entry, KilnClip* clip);

/// As the scene was saved.
KilnError kiln_saved_pose(const KilnScene* scene, KilnTransform* locals, size_t count);
KilnError kiln_saved_channels(const KilnScene* scene, float* values, size_t count);

/// Moves what the clip has by `weight` of the way to where it has it. So clips are played, blended
/// and layered by applying them to the saved pose, one after another.
KilnError kiln_apply_clip(const KilnScene* scene, const KilnClip* clip, float time, float weight,
                          const float* mask, KilnTransform* locals, size_t count);
KilnError kiln_apply_channels(const KilnScene* scene, const KilnClip* clip, float time,
                              float weight, float* values, size_t count);

/// Moves `locals` by `weight` of the way to `other`.
KilnError kiln_blend_pose(const KilnTransform* other, float weight, const float* mask,
                          KilnTransform* locals, size_t count);

/// Adds to `locals` how `layer` differs from `reference`.
KilnError kiln_add_pose(const KilnTransform* layer, const KilnTransform* reference, float weight,
                        const float* mask, KilnTransform* locals, size_t count);

/// Gives a node and all below it this weight.
KilnError kiln_mask_branch(const KilnScene* scene, uint32_t node, float weight, float* mask,
                           size_t count);

KilnError kiln_world_matrices(const KilnScene* scene, const KilnTransform* locals, KilnMat4* worlds,
                              size_t count);

/// Whether triangles drawn with this matrix need their winding reversed.
bool kiln_mirrors(const KilnMat4* matrix);

#ifdef __cplusplus
}
#endif
