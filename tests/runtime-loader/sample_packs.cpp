#include "tests/runtime-loader/sample_packs.h"

#include <numbers>

#include "formats/pack/scene_entry.h"
#include "formats/pack/strings_entry.h"
#include "formats/pack/texture_entry.h"

namespace kiln::testing {

namespace {

using layout::Step;

formats::PackedFont sample_font() {
    formats::PackedFont font{
        .name = "mono", .size = 16, .ascent = 15, .line_height = 20, .faces = {"Mono"}};
    for (std::uint16_t code = 0; code < 0x80; ++code) {
        font.images.push_back({.id = code, .width = 1, .height = 1});
        font.shapes.push_back({.image = code,
                               .advance = 10,
                               .text_bytes = 1,
                               .role = code == ' ' ? GlyphRole::kSpace : GlyphRole::kPlain});
        font.letters.push_back({code, code, code, layout::Direction::kLeftToRight,
                                static_cast<std::uint8_t>(code == '~')});
    }
    font.kerning.push_back({'A', 'V', -2});
    return font;
}

/// `\1` and a tag's index stand for a value.
formats::Steps shape(std::string_view text) {
    formats::Steps steps;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (at > 0 && text[at - 1] == ' ') {
            formats::append_step(steps, Step::kBreak);
        }
        if (text[at] == '\1') {
            formats::append_step(steps, Step::kValue, {static_cast<std::size_t>(text[++at] - '0')});
        } else {
            formats::append_shape(steps, text[at] & 0x7f);
        }
    }
    return steps;
}

}  // namespace

formats::OwnedEntry sample_strings(const std::string& language, const std::string& hits,
                                   const std::string& wolf) {
    std::string hit;
    formats::append_tag(hit, PieceKind::kValue, 0);
    formats::append_tag(hit += " ", PieceKind::kStyleStart, 1);
    formats::append_tag(hit += hits, PieceKind::kStyleEnd, 1);
    formats::append_tag(hit += " ", PieceKind::kValue, 2);
    formats::append_tag(hit += " for ", PieceKind::kValue, 3);
    const formats::PackedForm any_hit{
        hit, {}, {{0, 0, shape("\0010 " + hits + " \0012 for \0013")}}};
    formats::PackedForm one_hit = any_hit;
    one_hit.conditions = {{layout::Question::kPlural, 3, static_cast<std::uint32_t>(Plural::kOne)}};
    return formats::strings_entry(
        language, {.tags = {{"player", TagType::kText},
                            {"red", TagType::kStyle},
                            {"creature", TagType::kLabel},
                            {"count", TagType::kNumber}},
                   .strings = {{kHit, {one_hit, any_hit}, {.box = 0}},
                               {kWolf, {{wolf, {}, {{0, 1, shape(wolf)}}}}}},
                   .plural_rules = {{{.low = 1, .high = 1, .category = Plural::kOne}}},
                   .fonts = {sample_font()},
                   .boxes = {{"dialog", {.width = 150, .lines = 2}}},
                   .format_buffer_size = static_cast<std::uint32_t>(100 + wolf.size())});
}

formats::OwnedEntry sample_texture(const std::string& name) {
    return formats::texture_entry(name, {.width = 4,
                                         .height = 2,
                                         .mips = {Buffer(32, std::byte{0}), Buffer(8, std::byte{1}),
                                                  Buffer(4, std::byte{2})}});
}

std::vector<formats::OwnedEntry> sample_scene() {
    constexpr float kHalfRoot = std::numbers::sqrt2_v<float> / 2;
    const Transform elbow{.translation = {1, 0, 0}};
    const Transform bent{.translation = {1, 0, 0}, .rotation = {0, 0, kHalfRoot, kHalfRoot}};
    const formats::SceneMesh mesh{
        .vertices = {{{0, 0, 0}, {0, 1, 0}}, {{1, 1, 0}, {0, 1, 0}}, {{2, 0, 0}, {0, 1, 0}}},
        .influences =
            {{0, kFullWeight}, {0, 0}, {0, 0x8000}, {1, 0x7fff}, {1, kFullWeight}, {0, 0}},
        .indices = {0, 2, 1},
        .joints = {{Mat4(), 0}, {to_matrix({.translation = {-1, 0, 0}}), 1}},
        .material = 0};
    return formats::scene_entries(
        "arm",
        {.nodes = {{"shoulder"}, {"elbow", 0, elbow}},
         .meshes = {mesh},
         .instances = {Instance()},
         .materials = {{"skin", {1, 1, 1, 1}, {{TextureSlot::kBaseColor, "wall.png", "wall"}}}},
         .takes = {{"Bend", "arm:bend", 2, {{1, {{0, elbow}, {2, bent}}}}}}});
}

Buffer sample_pack() {
    std::vector<formats::OwnedEntry> entries = sample_scene();
    entries.push_back(sample_texture());
    entries.push_back(sample_strings("en", "hits", "the wolf"));
    entries.push_back(sample_strings("de", "trifft", "den großen Wolf"));
    entries.push_back(formats::atlas_entry("en", {4, 4, std::vector<std::uint8_t>(16, 9)}));
    entries.push_back(formats::labels_entry({{kHit, "Hit"}, {kWolf, "Wolf"}}));
    return formats::write_pack(entries);
}

}  // namespace kiln::testing
