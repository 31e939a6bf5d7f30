// Textures, and the sprites that lie in them.
#pragma once

#include "kiln/c/packs.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    KILN_RGBA8 = 1,
    KILN_BC1,
    KILN_BC3,
    KILN_BC4,
    KILN_BC5,
    KILN_BC7,
    KILN_RGBA16F,
    KILN_PALETTE8,
    KILN_ASTC4X4,
    KILN_ASTC5X5,
    KILN_ASTC6X6,
    KILN_ASTC8X8,
    KILN_ASTC10X10,
    KILN_ASTC12X12,
};

typedef struct KilnTexture {
    uint32_t width, height;
    uint32_t format;  ///< Such as `KILN_BC7`.
    size_t mip_count;
    bool is_srgb, is_premultiplied, wraps;
    float alpha_test;
    KilnBytes palette;  ///< For `KILN_PALETTE8`: 256 times red, green, blue and alpha.
    uint64_t opaque[12];
} KilnTexture;

/// Rows of pixels, or of blocks, from the top down.
typedef struct KilnMip {
    uint32_t width, height;
    KilnBytes bytes;
} KilnMip;

/// Verifies an entry and fills the caller's `texture`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_texture_open(KilnEntry entry, KilnTexture* texture);

/// Returns a mipmap level, where 0 is the largest. Its bytes lie in the pack, and are empty for a
/// level that the texture lacks.
KilnMip kiln_texture_mip(const KilnTexture* texture, size_t level);

/// Returns magenta and black squares, to draw for a texture that did not open. The pixels are
/// static.
KilnTexture kiln_texture_placeholder(void);

typedef struct KilnSpriteFrame {
    KilnId texture;
    KilnVec2 least_uv, most_uv;
    KilnVec2 offset, size;  ///< In pixels with Y down, from the hot spot.
    float seconds;
    uint8_t flips_x, flips_y;
} KilnSpriteFrame;

typedef struct KilnSprite {
    const KilnSpriteFrame* frames;
    size_t frame_count;
    float duration;
    uint64_t opaque[4];
} KilnSprite;

/// Verifies an entry and fills the caller's `sprite`, which points into the pack. It fails as
/// `KilnEntry` describes.
KilnError kiln_sprite_open(KilnEntry entry, KilnSprite* sprite);

/// Returns the frame that shows at a time. The animation loops.
KilnSpriteFrame kiln_sprite_frame_at(const KilnSprite* sprite, float seconds);

#ifdef __cplusplus
}
#endif
