// Reads the sample's packs as a game would, with no allocation.
#include <algorithm>
#include <array>
#include <cstdio>

#include "kiln/language_buffer.h"
#include "kiln/mapped_packs.h"
#include "kiln/pose.h"
#include "kiln/skinning.h"
#include "kiln/texture.h"
#include "kiln_assets.h"

namespace {

constexpr std::size_t kMostNodes = 64;
constexpr std::size_t kMostVertices = 1024;

bool succeeded(kiln::Error error, const char* what) {
    if (error != kiln::Error::kNone) {
        std::fprintf(stderr, "%s: %s\n", what, kiln::describe(error));
    }
    return error == kiln::Error::kNone;
}

bool show_texture(const kiln::PackSet& packs) {
    const kiln::Result<kiln::Texture> brick = packs.get(assets::texture::kWallsBrick);
    if (!succeeded(brick.error(), "the wall")) {
        return false;
    }
    // mip(level).bytes can go to the GPU as they are.
    std::printf("walls/brick: %ux%u, %zu mips, %zu bytes in the first\n", brick->width(),
                brick->height(), brick->mip_count(), brick->mip(0).bytes.size());
    return true;
}

bool show_character(const kiln::PackSet& packs) {
    const kiln::Result<kiln::Scene> hero = packs.get(assets::scene::kCharactersHero);
    const kiln::Result<kiln::Clip> walk = packs.get(assets::clip::kCharactersHeroWalk);
    if (!succeeded(hero.error(), "the hero") || !succeeded(walk.error(), "the walk")) {
        return false;
    }
    static std::array<kiln::Transform, kMostNodes> locals;
    static std::array<kiln::Mat4, kMostNodes> worlds;
    static std::array<kiln::Mat4, kMostNodes> skinning;
    static std::array<kiln::Vertex, kMostVertices> vertices;

    const kiln::Instance body = hero->instances().front();
    const kiln::Mesh mesh = hero->mesh(body.mesh);
    if (!succeeded(kiln::sample_pose(*hero, *walk, 0.25F, locals), "the pose") ||
        !succeeded(kiln::world_matrices(*hero, locals, worlds), "the nodes") ||
        !succeeded(kiln::skinning_matrices(*hero, body, worlds, skinning), "the joints") ||
        !succeeded(kiln::unpack_vertices(mesh, vertices), "the mesh") ||
        !succeeded(kiln::skin_vertices(mesh, skinning, vertices), "the skin")) {
        return false;
    }
    float height = 0;
    for (const kiln::Vertex& vertex : std::span(vertices).first(mesh.vertex_count())) {
        height = std::max(height, vertex.position.y);
    }
    std::printf("characters/hero: %zu triangles, %zu joints, %.2f m tall in a walk of %.1f s\n",
                mesh.index_bytes().size() / mesh.index_size() / 3, mesh.joints().size(), height,
                walk->duration());
    return true;
}

bool show_dialogue(const kiln::Manifest& manifest, const kiln::PackSet& packs) {
    alignas(kiln::kAlignment) static std::array<std::byte, assets::kLanguageBufferSize> memory;
    kiln::LanguageBuffer strings(memory);
    const kiln::Argument player(assets::tag::kPlayer, "Ada", kiln::kFeminine);

    for (std::size_t index = 0; index < manifest.language_count(); ++index) {
        const kiln::Language language = manifest.language(index);
        if (!succeeded(strings.load(packs, language.id), "the language")) {
            return false;
        }
        std::array<char, assets::kFormatBufferSize> line{};
        const kiln::Formatted greeting = strings.format(assets::label::kGreeting, line, {player});
        // A game would draw each glyph as a quad from packs.get(kiln::atlas_of(language.id)).
        static std::array<kiln::PlacedGlyph, assets::kGlyphBufferSize> glyphs;
        const kiln::TextLayout box = strings.lay_out(assets::label::kGreeting, glyphs, {player});
        if (!succeeded(greeting.error, "the greeting") || !succeeded(box.error, "its layout")) {
            return false;
        }
        std::printf("%.*s: %s (%zu glyphs, %.0f px)\n", static_cast<int>(language.tag.size()),
                    language.tag.data(), line.data(), box.glyphs.size(), box.widest_line);
    }
    return true;
}

}  // namespace

int main(int argc, char** argv) {
    static std::array<kiln::Pack, assets::kPackSlots> slots;
    kiln::MappedPacks build(slots);
    const char* folder = argc > 1 ? argv[1] : "out/desktop";

    const bool shown = succeeded(build.open(folder), folder) && show_texture(build.packs()) &&
                       show_character(build.packs()) &&
                       show_dialogue(build.manifest(), build.packs());
    return shown ? 0 : 1;
}
