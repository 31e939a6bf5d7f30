#include "kiln/c/texture.h"

#include "bridge.h"
#include "kiln/sprite.h"
#include "kiln/texture.h"

using namespace kiln;
using namespace kiln::c;

static_assert(same(KILN_ASTC12X12, kLastPixelFormat));

namespace {

KilnTexture texture_to_c(const Texture& texture) {
    const KilnTexture facts{.width = texture.width(),
                            .height = texture.height(),
                            .format = static_cast<uint32_t>(texture.format()),
                            .mip_count = texture.mip_count(),
                            .is_srgb = texture.is_srgb(),
                            .is_premultiplied = texture.is_premultiplied(),
                            .wraps = texture.wraps(),
                            .alpha_test = texture.alpha_test(),
                            .palette = to_c(std::as_bytes(texture.palette()))};
    return holding(facts, texture);
}

}  // namespace

KilnError kiln_texture_open(KilnEntry entry, KilnTexture* texture) {
    const Result<Texture> view = open_view<Texture>(entry);
    *texture = texture_to_c(*view);
    return to_c(view.error());
}

KilnMip kiln_texture_mip(const KilnTexture* texture, size_t level) {
    const Mip mip = held<Texture>(texture).mip(level);
    return {mip.width, mip.height, to_c(mip.bytes)};
}

KilnTexture kiln_texture_placeholder() { return texture_to_c(placeholder_texture()); }

KilnError kiln_sprite_open(KilnEntry entry, KilnSprite* sprite) {
    const Result<Sprite> view = open_view<Sprite>(entry);
    const KilnSprite facts{.frames = array_of<KilnSpriteFrame>(view->frames().data()),
                           .frame_count = view->frames().size(),
                           .duration = view->duration()};
    *sprite = holding(facts, *view);
    return to_c(view.error());
}

KilnSpriteFrame kiln_sprite_frame_at(const KilnSprite* sprite, float seconds) {
    return std::bit_cast<KilnSpriteFrame>(held<Sprite>(sprite).frame_at(seconds));
}
