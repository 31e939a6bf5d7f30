// The sanitizers turn any read out of bounds here into a failure.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <random>

#include "formats/pack/manifest_entry.h"
#include "kiln/atlas.h"
#include "kiln/checksum.h"
#include "kiln/clip_events.h"
#include "kiln/format.h"
#include "kiln/label_list.h"
#include "kiln/manifest.h"
#include "kiln/pose.h"
#include "kiln/retargeter.h"
#include "kiln/rich_text.h"
#include "kiln/skinning.h"
#include "kiln/text_layout.h"
#include "kiln/texture.h"
#include "kiln/verify.h"
#include "tests/runtime-loader/damage.h"
#include "tests/runtime-loader/sample_levels.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {
namespace {

Error open_and_verify(Bytes bytes) {
    const Result<Pack> pack = Pack::open(bytes);
    return pack ? verify(*pack) : pack.error();
}

TEST(Damage, ToAnySingleByteIsFound) {
    for (Buffer bytes : {sample_pack(), level_pack()}) {
        ASSERT_EQ(open_and_verify(bytes), Error::kNone);
        for (std::size_t at = 0; at < bytes.size(); ++at) {
            bytes[at] ^= std::byte{0x10};
            ASSERT_NE(open_and_verify(bytes), Error::kNone) << "byte " << at;
            bytes[at] ^= std::byte{0x10};
        }
    }
}

TEST(Damage, ByCuttingOrExtendingIsFoundOnOpening) {
    Buffer bytes = sample_pack();
    for (auto end = bytes.begin(); end != bytes.end(); ++end) {
        ASSERT_FALSE(Pack::open(Buffer(bytes.begin(), end)));
    }
    bytes.push_back({});
    EXPECT_EQ(Pack::open(bytes).error(), Error::kDamaged);
}

void use_mesh(const Scene& scene, const Instance& instance, std::span<const Mat4> worlds) {
    const Mesh mesh = scene.mesh(instance.mesh);
    std::vector<Mat4> skinning(mesh.joints().size() + 1);
    std::vector<Vertex> vertices(mesh.vertex_count());
    ASSERT_EQ(skinning_matrices(scene, instance, worlds, skinning), Error::kNone);
    ASSERT_EQ(unpack_vertices(mesh, vertices), Error::kNone);
    ASSERT_EQ(apply_shapes(mesh, std::vector<float>(scene.channel_count(), 1), vertices),
              Error::kNone);
    ASSERT_EQ(skin_vertices(mesh, skinning, vertices), Error::kNone);
    for (const MeshPart& part : mesh.level(0).parts) {
        ASSERT_LT(mesh.index(part.first_index), vertices.size());
        read_every_byte(scene.material(part.material).name);
        read_every_byte(scene.material_texture(part.material, 0).name);
    }
}

void use_motion(const Scene& scene, const Clip& clip, std::span<Transform> locals) {
    const EventsBetween events(clip, 5, -3);
    for (std::size_t index = 0; index < std::min<std::size_t>(events.size(), 9); ++index) {
        read_every_byte(events[index].name);
    }
    std::vector<std::byte> memory(Retargeter::memory_needed(scene, scene));
    const Retargeter retargeter = *Retargeter::bind(scene, scene, memory);
    ASSERT_EQ(retargeter.apply(locals, locals), Error::kNone);
    retargeter.apply(root_motion(clip, -3, 5));
}

void use_scene(const Scene& scene, const Clip& clip) {
    std::vector<Transform> locals(scene.node_count());
    std::vector<Mat4> worlds(scene.node_count());
    ASSERT_NE(sample_pose(scene, clip, 1, locals), Error::kBufferTooSmall);
    ASSERT_EQ(world_matrices(scene, locals, worlds), Error::kNone);
    for (const Instance& instance : scene.instances()) {
        use_mesh(scene, instance, worlds);
        read_every_byte(scene.node(instance.node).name);
        read_every_byte(scene.find_property(instance.node, "team")->text);
    }
    ASSERT_NE(cast_ray(scene, worlds, {{1, 0.5F, 1}, {0, 0, -1}}).error(), Error::kBufferTooSmall);
    read_every_byte(scene.take(0).name);
    use_motion(scene, clip, locals);
}

/// A view that failed to open is empty, and is used all the same.
void use_as_every_kind(const Entry& entry, const Pack& intact) {
    const Texture texture = *open_entry<Texture>(entry);
    for (std::size_t level = 0; level < texture.mip_count(); ++level) {
        read_every_byte(texture.mip(level).bytes);
    }
    use_scene(*open_entry<Scene>(entry), *intact.get(ClipId("arm:bend")));
    use_scene(*intact.get(SceneId("arm")), *open_entry<Clip>(entry));
    std::array<char, 24> line{};
    const std::array arguments{Argument(kPlayer, "A"), Argument(kCreature, kWolf)};
    read_every_byte(format(*open_entry<StringTable>(entry), kHit, line, arguments).text);
    std::array<PlacedGlyph, 40> glyphs;
    std::array<TextLine, 2> lines;
    std::array<StyleSpan, 1> styles;
    const StringTable table = *open_entry<StringTable>(entry);
    read_every_byte(
        std::as_bytes(lay_out(table, kHit, glyphs, arguments, {.lines = lines}).glyphs));
    find_styles(table, kHit, styles, arguments);
    read_every_byte(std::as_bytes(open_entry<Atlas>(entry)->coverage()));
    read_every_byte(open_entry<LabelList>(entry)->label(1).name);
    read_every_byte(open_entry<Manifest>(entry)->match_language("de")->file);
}

TEST(Damage, ThatMatchesItsChecksumNeverReadsOutOfBounds) {
    const Buffer bytes = sample_pack();
    const Pack pack = *Pack::open(bytes);
    const Buffer manifest = formats::write_manifest({{"a.kpak", pack}}, {});
    std::mt19937 random(2);
    int refused = 0;
    for (std::size_t round = 0; round < 14000; ++round) {
        const std::size_t pick = round % (pack.entry_count() + 1);
        const Entry intact =
            pick < pack.entry_count() ? pack.entry(pick) : Pack::open(manifest)->entry(0);
        Buffer room;
        const Entry entry = damaged_copy(intact, room, random);
        refused += verify(entry) != Error::kNone ? 1 : 0;
        use_as_every_kind(entry, pack);
    }
    EXPECT_GT(refused, 3000);
    EXPECT_LT(refused, 13000);
}

TEST(Damage, ToRichTextNeverReadsOutOfBounds) {
    const formats::OwnedEntry intact = sample_rich_strings();
    std::mt19937 random(4);
    std::size_t icon_count = 0;
    for (int round = 0; round < 5000; ++round) {
        Buffer forged = intact.bytes;
        scramble(forged, random);
        const StringTable table = *StringTable::open(forged);
        std::array<PlacedGlyph, 8> glyphs;
        for (const PlacedGlyph& glyph :
             lay_out(table, kHit, std::span(glyphs).first(round % 8)).glyphs) {
            icon_count += icon_of(table, glyph).scale > 0 ? 1 : 0;
            font_of(table, glyph);
        }
        std::array<char, 8> value{};
        std::array<IconSpan, 1> icons;
        read_every_byte(style_value(table, kHit, 0, value).text);
        find_icons(table, kHit, icons);
    }
    EXPECT_GT(icon_count, 200);
}

TEST(Damage, ToAnIndexThatMatchesItsChecksumNeverReadsOutOfBounds) {
    const Buffer intact = sample_pack();
    layout::PackHeader header;
    std::memcpy(&header, intact.data(), sizeof header);
    const std::size_t index_end =
        sizeof header + header.entry_count * sizeof(layout::EntryRecord) + header.names_size;
    std::mt19937 random(3);
    int refused = 0;
    for (int round = 0; round < 5000; ++round) {
        Buffer forged = intact;
        const auto index = std::span(forged).first(index_end).subspan(layout::kPackChecksumStart);
        scramble(index, random);
        const std::uint64_t sum = checksum(index);
        std::memcpy(&forged[offsetof(layout::PackHeader, checksum)], &sum, sizeof sum);
        refused += open_and_verify(forged) != Error::kNone ? 1 : 0;
        const Pack pack = *Pack::open(forged);
        for (std::size_t at = 0; at < pack.entry_count(); ++at) {
            read_every_byte(pack.entry(at).name);
            read_every_byte(pack.entry(at).bytes);
        }
    }
    EXPECT_GT(refused, 2500);
}

}  // namespace
}  // namespace kiln::testing
