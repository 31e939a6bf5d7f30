#include "pipeline/kinds/text/fonts/word_shaper.h"

#include <unicode/uchar.h>

#include <algorithm>

#include "pipeline/kinds/text/fonts/op_writer.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A longer word is likely a sentence in a script without spaces, which will not come again.
constexpr std::size_t kMostBytesInWord = 64;

/// Returns whether a character leaves a text from left to right at the bidi level 0.
bool keeps_level_zero(char32_t character) {
    switch (u_charDirection(static_cast<UChar32>(character))) {
        case U_LEFT_TO_RIGHT:
        case U_EUROPEAN_NUMBER:
        case U_EUROPEAN_NUMBER_SEPARATOR:
        case U_EUROPEAN_NUMBER_TERMINATOR:
        case U_COMMON_NUMBER_SEPARATOR:
        case U_BLOCK_SEPARATOR:
        case U_SEGMENT_SEPARATOR:
        case U_WHITE_SPACE_NEUTRAL:
        case U_OTHER_NEUTRAL:
        case U_DIR_NON_SPACING_MARK:
        case U_BOUNDARY_NEUTRAL: return true;
        default: return false;
    }
}

}  // namespace

std::optional<BoxedText> WordShaper::shape(const Markup& markup) {
    if (markup.size() != 1 || markup[0].is_tag()) {
        return std::nullopt;
    }
    ops_.clear();
    std::size_t glyph_count = 0;
    TextExtent extent;
    for (std::string_view rest = markup[0].value; !rest.empty();) {
        const Word* word = find(take_word(rest));
        if (word == nullptr) {
            return std::nullopt;
        }
        ops_.insert(ops_.end(), word->ops.begin(), word->ops.end());
        if (!rest.empty()) {
            append_op(ops_, layout::GlyphOp::kBreak);
        }
        glyph_count += word->glyph_count;
        extent.append(word->extent);
    }
    return BoxedText{ops_, glyph_count, extent};
}

std::string_view WordShaper::take_word(std::string_view& text) {
    const auto starts_word = [&](std::string_view rest) {
        return rest.empty() || shaper_.traits(take_character(rest)).starts_word;
    };
    std::size_t size = 0;
    do {
        size = std::min(text.find(' ', size), text.size() - 1) + 1;
    } while (!starts_word(text.substr(size)));
    const std::string_view word = text.substr(0, size);
    text.remove_prefix(size);
    return word;
}

/// Returns null for a word that cannot be shaped alone. The result is valid until the next call.
const WordShaper::Word* WordShaper::find(std::string_view word) {
    if (word.size() > kMostBytesInWord) {
        return nullptr;
    }
    auto known = words_.find(word);
    if (known == words_.end()) {
        const std::string_view kept = text_of(arena_.keep(bytes_of(word)));
        known = words_.emplace(kept, shape_word(word)).first;
    }
    const std::optional<Word>& found = known->second;
    return found ? &*found : nullptr;
}

std::optional<WordShaper::Word> WordShaper::shape_word(std::string_view word) {
    const std::optional<std::vector<Character>> text = find_breaks(word);
    if (!text || !is_shaped_alone(*text)) {
        return std::nullopt;
    }
    Glyphs glyphs;
    glyphs.reserve(text->size());
    shaper_.shape(*text, 0, glyphs);
    if (std::ranges::any_of(glyphs, &Glyph::is_missing)) {
        return std::nullopt;
    }
    OpWriter writer(*text, OpWriter::Start::kAtLevelZero, font_);
    writer.reserve(glyphs.size());
    writer.add_glyphs(glyphs);
    const GlyphOps ops = writer.finish();
    return Word{text_of(arena_.keep(std::as_bytes(std::span(ops)))), glyphs.size(),
                shaper_.measure(*text, glyphs)};
}

/// Returns the word's characters, or nothing if no line may start after it, as after "( ".
std::optional<std::vector<Character>> WordShaper::find_breaks(std::string_view word) {
    const bool has_next = word.ends_with(' ');
    Markup markup(1);
    markup[0].value = std::string(word) + (has_next ? "a" : "");
    std::vector<Character> text =
        analyzer_.analyze(markup, BaseDirection::kLeftToRight, font_).characters;
    if (has_next && !text.back().may_start_line) {
        return std::nullopt;
    }
    text.resize(text.size() - (has_next ? 1 : 0));
    return text;
}

bool WordShaper::is_shaped_alone(std::span<const Character> word) {
    return std::ranges::all_of(word, [&](const Character& it) {
        return keeps_level_zero(it.code) && it.code != kSoftHyphenCode &&
               shaper_.shapes_space_apart_after(it.code);
    });
}

}  // namespace kiln::pipeline
