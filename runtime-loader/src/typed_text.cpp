#include "typed_text.h"

#include <algorithm>
#include <array>

#include "typed_levels.h"
#include "utf8.h"

namespace kiln {
namespace {

/// A longer word goes to the game's shaper in parts.
constexpr std::size_t kLongestWord = 128;

/// Letters of one level and face, or one space.
struct Word {
    std::string_view text;
    std::uint8_t level = 0;
    std::uint16_t face = 0;
    bool is_space = false;
    bool needs_shaper = false;
    bool suits_any_face = false;

    bool takes(const Word& letter) const {
        return !is_space && !letter.is_space && level == letter.level &&
               (face == letter.face || letter.suits_any_face) &&
               text.size() + letter.text.size() <= kLongestWord;
    }
};

/// Letters join across a soft hyphen, a zero-width joiner and a word joiner. A shaper needs no
/// glyph for those.
bool is_joined_across(char32_t character) {
    return character == 0xad || character == 0x200d || character == 0x2060;
}

Word take_letter(std::string_view& text, const Font& font, std::uint8_t level) {
    const char* start = text.data();
    const char32_t character = take_utf8(text);
    const layout::Letter* letter = font.find_letter(character);
    const layout::Shape shape =
        letter != nullptr ? font.shape(letter->shape) : font.missing_shape();
    return {.text = {start, text.data()},
            .level = level,
            .face = font.image(shape.image).face,
            .is_space = shape.role == GlyphRole::kSpace,
            .needs_shaper = letter != nullptr && letter->needs_shaper != 0,
            .suits_any_face = is_joined_across(character)};
}

Error add_letters(const Word& word, GlyphRun& run) {
    const Font& font = run.font();
    Error error = word.needs_shaper ? Error::kNeedsShaper : Error::kNone;
    for (std::string_view rest = word.text; !rest.empty();) {
        const char* start = rest.data();
        layout::Shape shape = font.missing_shape();
        if (const layout::Letter* letter = font.find_letter(take_utf8(rest))) {
            shape = font.shape(word.level % 2 == 0 ? letter->shape : letter->mirrored_shape);
        } else {
            error = Error::kGlyphMissing;
        }
        shape.text_bytes = static_cast<std::uint16_t>(rest.data() - start);
        run.kern_next();
        run.add(shape, word.level);
    }
    return error;
}

/// Returns the size in bytes of the cluster that starts at `index`, or 0 if none starts there. The
/// glyphs are in reading order.
std::size_t cluster_size(std::span<const ShapedGlyph> glyphs, std::size_t index,
                         std::size_t text_size) {
    const std::uint32_t start = glyphs[index].cluster;
    if (index > 0 && glyphs[index - 1].cluster == start) {
        return 0;
    }
    while (index < glyphs.size() && glyphs[index].cluster == start) {
        ++index;
    }
    return (index < glyphs.size() ? glyphs[index].cluster : text_size) - start;
}

Error add_shaped(const Word& word, const Shaper& shaper, GlyphRun& run) {
    const Font& font = run.font();
    const ShapingRequest request{word.text, font.face_name(word.face), font.size(),
                                 word.level % 2 != 0, font.variation(word.face)};
    std::array<ShapedGlyph, kLongestWord> room{};
    const std::size_t count = std::min(shaper.shape(shaper.context, request, room), room.size());
    const std::span<ShapedGlyph> glyphs(room.data(), count);
    if (glyphs.empty()) {
        return add_letters(word, run);
    }
    if (request.right_to_left) {
        std::reverse(glyphs.begin(), glyphs.end());
    }
    Error error = Error::kNone;
    for (std::size_t index = 0; index < count; ++index) {
        const ShapedGlyph& glyph = glyphs[index];
        const GlyphImage* image = font.find_image(word.face, glyph.id);
        error = image == nullptr || glyph.id == 0 ? Error::kGlyphMissing : error;
        layout::Shape shape = font.missing_shape();
        shape.advance = glyph.advance;
        shape.x_offset = glyph.x_offset;
        shape.y_offset = -glyph.y_offset;
        shape.text_bytes =
            static_cast<std::uint16_t>(cluster_size(glyphs, index, word.text.size()));
        run.add(shape, image != nullptr ? *image : font.image(shape.image), word.level);
    }
    return error;
}

}  // namespace

Error add_typed_text(std::string_view text, std::uint8_t level, const Shaper& shaper,
                     GlyphRun& run) {
    TypedLevels levels(run.font(), text);
    const auto take_next = [&] {
        const auto own_level = static_cast<std::uint8_t>(isolate_level(level) + levels.next());
        return text.empty() ? Word() : take_letter(text, run.font(), own_level);
    };
    Error first_error = Error::kNone;
    for (Word next = take_next(); !next.text.empty();) {
        Word word = next;
        for (next = take_next(); !next.text.empty() && word.takes(next); next = take_next()) {
            word.text = {word.text.data(), word.text.size() + next.text.size()};
            word.needs_shaper = word.needs_shaper || next.needs_shaper;
        }
        const bool is_shaped = word.needs_shaper && shaper.shape != nullptr;
        const Error error = is_shaped ? add_shaped(word, shaper, run) : add_letters(word, run);
        first_error = first_error == Error::kNone ? error : first_error;
        if (word.is_space && !next.is_space && !next.text.empty()) {
            run.allow_break();
        }
    }
    return first_error;
}

}  // namespace kiln
