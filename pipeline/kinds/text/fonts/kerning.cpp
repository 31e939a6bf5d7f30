#include "pipeline/kinds/text/fonts/kerning.h"

#include <unicode/uchar.h>

#include "pipeline/kinds/text/fonts/letter_runs.h"

namespace kiln::pipeline {
namespace {

/// The most characters of one run that are kerned. The work grows with its square.
constexpr std::size_t kMostKerned = 600;

using Pairs = std::map<std::pair<std::uint32_t, std::uint32_t>, float>;

/// Shapes "a b a c a d …" for each a, which holds every pair that starts with it.
void measure_pairs(FontShaper& shaper, std::uint16_t face, const formats::ShapingStyle& style,
                   const std::u32string& firsts, const std::u32string& seconds, Pairs& pairs) {
    formats::Face& font = shaper.faces()[face];
    std::map<char32_t, std::int32_t> advances;
    for (const char32_t character : firsts + seconds) {
        advances[character] = font.shape({&character, 1}, style).front().advance;
    }
    for (const char32_t first : firsts) {
        std::u32string text;
        for (const char32_t second : seconds) {
            text += {first, second};
        }
        const std::span<const formats::FaceGlyph> glyphs = font.shape(text, style);
        for (std::size_t at = 0; glyphs.size() == text.size() && at < text.size(); at += 2) {
            const std::size_t left = style.right_to_left ? at + 1 : at;
            const std::size_t right = style.right_to_left ? at : at + 1;
            const std::int32_t distance = glyphs[left].advance - glyphs[left].x_offset +
                                          glyphs[right].x_offset - advances[text[left]];
            if (distance != 0) {
                pairs.try_emplace({shaper.image_of(face, glyphs[left].id),
                                   shaper.image_of(face, glyphs[right].id)},
                                  to_pixels(distance));
            }
        }
    }
}

Groups group_for_kerning(FontShaper& shaper, std::set<char32_t> characters) {
    std::erase_if(characters, [&](char32_t it) {
        const FontShaper::Traits traits = shaper.traits(it);
        return is_square(it) || needs_shaping(it) || traits.is_attached ||
               !shaper.faces()[traits.face].has(it);
    });
    return group_by_run(shaper, characters);
}

void pack_pairs(const Pairs& pairs, PackedFont& font) {
    for (const auto& [pair, distance] : pairs) {
        font.kerning.push_back({pair.first, pair.second, distance});
    }
}

std::u32string only_lower_case(std::u32string letters) {
    std::erase_if(letters, [](char32_t it) { return u_islower(static_cast<UChar32>(it)) == 0; });
    return letters;
}

}  // namespace

void add_kerning(FontShaper& shaper, std::set<char32_t> characters) {
    Pairs pairs;
    for (const auto& [run, group] : group_for_kerning(shaper, std::move(characters))) {
        const std::u32string kerned = group.characters.substr(0, kMostKerned);
        measure_pairs(shaper, run.first, {run.second, group.right_to_left, false}, kerned, kerned,
                      pairs);
    }
    pack_pairs(pairs, shaper.packed());
}

void add_name_kerning(FontShaper& shaper, const std::set<char32_t>& usual,
                      const std::set<char32_t>& added) {
    Groups usual_groups = group_for_kerning(shaper, usual);
    Pairs pairs;
    for (const auto& [run, group] : group_for_kerning(shaper, added)) {
        const formats::ShapingStyle style{run.second, group.right_to_left, false};
        std::u32string letters = usual_groups[run].characters;
        std::erase_if(letters,
                      [](char32_t it) { return u_isalpha(static_cast<UChar32>(it)) == 0; });
        measure_pairs(shaper, run.first, style, letters, only_lower_case(group.characters), pairs);
        measure_pairs(shaper, run.first, style, group.characters, only_lower_case(letters), pairs);
    }
    pack_pairs(pairs, shaper.packed());
}

}  // namespace kiln::pipeline
