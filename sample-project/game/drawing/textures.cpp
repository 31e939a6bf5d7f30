#include "drawing/textures.h"

#include "kiln/texture.h"

namespace demo {
namespace {

using kiln::PixelFormat;

/// EXT_texture_sRGB has these, and the core's header does not.
constexpr GLenum kSrgbBc1 = 0x8c4c;
constexpr GLenum kSrgbBc3 = 0x8c4f;

GLenum format_of(const kiln::Texture& texture) {
    const auto either = [&](GLenum plain, GLenum srgb) { return texture.is_srgb() ? srgb : plain; };
    switch (texture.format()) {
        case PixelFormat::kBc1: return either(GL_COMPRESSED_RGB_S3TC_DXT1_EXT, kSrgbBc1);
        case PixelFormat::kBc3: return either(GL_COMPRESSED_RGBA_S3TC_DXT5_EXT, kSrgbBc3);
        case PixelFormat::kBc4: return GL_COMPRESSED_RED_RGTC1;
        case PixelFormat::kBc5: return GL_COMPRESSED_RG_RGTC2;
        case PixelFormat::kBc7:
            return either(GL_COMPRESSED_RGBA_BPTC_UNORM, GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM);
        case PixelFormat::kAstc4x4:
            return either(GL_COMPRESSED_RGBA_ASTC_4x4_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR);
        case PixelFormat::kAstc5x5:
            return either(GL_COMPRESSED_RGBA_ASTC_5x5_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_5x5_KHR);
        case PixelFormat::kAstc6x6:
            return either(GL_COMPRESSED_RGBA_ASTC_6x6_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR);
        case PixelFormat::kAstc8x8:
            return either(GL_COMPRESSED_RGBA_ASTC_8x8_KHR, GL_COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR);
        case PixelFormat::kAstc10x10:
            return either(GL_COMPRESSED_RGBA_ASTC_10x10_KHR,
                          GL_COMPRESSED_SRGB8_ALPHA8_ASTC_10x10_KHR);
        case PixelFormat::kAstc12x12:
            return either(GL_COMPRESSED_RGBA_ASTC_12x12_KHR,
                          GL_COMPRESSED_SRGB8_ALPHA8_ASTC_12x12_KHR);
        case PixelFormat::kRgba16f: return GL_RGBA16F;
        default: return either(GL_RGBA8, GL_SRGB8_ALPHA8);
    }
}

/// OpenGL has no palettes.
void upload_through_palette(const kiln::Texture& texture, GLint level) {
    static std::array<kiln::PaletteColor, kiln::kMaxTextureSide> row;
    const kiln::Mip mip = texture.mip(level);
    for (std::size_t y = 0; y < mip.height; ++y) {
        std::ranges::transform(
            mip.bytes.subspan(y * mip.width, mip.width), row.begin(),
            [&](std::byte it) { return texture.palette()[std::to_integer<std::size_t>(it)]; });
        glTexSubImage2D(GL_TEXTURE_2D, level, 0, static_cast<GLint>(y),
                        static_cast<GLsizei>(mip.width), 1, GL_RGBA, GL_UNSIGNED_BYTE, row.data());
    }
}

/// A compressed level goes straight from the pack's mapping to the driver.
void upload_level(const kiln::Texture& texture, GLint level) {
    const kiln::Mip mip = texture.mip(level);
    const auto width = static_cast<GLsizei>(mip.width);
    const auto height = static_cast<GLsizei>(mip.height);
    if (kiln::block_shape(texture.format()).side > 1) {
        glCompressedTexImage2D(GL_TEXTURE_2D, level, format_of(texture), width, height, 0,
                               static_cast<GLsizei>(mip.bytes.size()), mip.bytes.data());
        return;
    }
    const bool has_palette = !texture.palette().empty();
    glTexImage2D(GL_TEXTURE_2D, level, static_cast<GLint>(format_of(texture)), width, height, 0,
                 GL_RGBA,
                 texture.format() == PixelFormat::kRgba16f ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE,
                 has_palette ? nullptr : mip.bytes.data());
    if (has_palette) {
        upload_through_palette(texture, level);
    }
}

void upload(const kiln::Texture& texture, GLuint name) {
    bind_texture(0, name);
    const auto levels = static_cast<GLint>(texture.mip_count());
    for (GLint level = 0; level < levels; ++level) {
        upload_level(texture, level);
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels - 1);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) {
        glTexParameteri(GL_TEXTURE_2D, axis, texture.wraps() ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    }
}

}  // namespace

Textures::Textures() : placeholder_(make_texture(GL_NEAREST)) {
    upload(kiln::placeholder_texture(), placeholder_);
}

void Textures::load(const kiln::PackSet& packs) {
    packs.for_each([&](const kiln::Entry& entry) {
        if (entry.kind == kiln::Kind::kTexture) {
            load(entry);
        }
    });
}

void Textures::load(const kiln::Entry& entry) {
    const kiln::TextureId id(entry.id);
    if ((*this)[id] == placeholder_ && !loaded_.full()) {
        loaded_.add({id, 0, make_texture(GL_LINEAR_MIPMAP_LINEAR)});
    }
    Loaded* slot = std::ranges::find(loaded_, id, &Loaded::id);
    if (slot != loaded_.end() && slot->checksum != entry.checksum) {
        const kiln::Result<kiln::Texture> texture = kiln::open_entry<kiln::Texture>(entry);
        upload(texture ? *texture : kiln::placeholder_texture(), slot->texture);
        slot->checksum = entry.checksum;
    }
}

GLuint Textures::operator[](kiln::TextureId id) const {
    const Loaded* found = std::ranges::find(loaded_, id, &Loaded::id);
    return found != loaded_.end() ? found->texture : placeholder_;
}

}  // namespace demo
