#include "pipeline/kinds/text/fonts/font_shaper.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "pipeline/kinds/text/fonts/emoji.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLongestCachedRun = 32;
constexpr std::size_t kKeyPrefix = 2;

bool is_invisible(char32_t character) {
    return u_hasBinaryProperty(static_cast<UChar32>(character),
                               UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
}

GlyphRole role_of(char32_t character) {
    const auto code = static_cast<UChar32>(character);
    switch (u_getIntPropertyValue(code, UCHAR_LINE_BREAK)) {
        case U_LB_LINE_FEED:
        case U_LB_MANDATORY_BREAK:
        case U_LB_NEXT_LINE: return GlyphRole::kLineEnd;
        case U_LB_GLUE: return GlyphRole::kPlain;
        default: break;
    }
    if (character == kSoftHyphenCode) {
        return GlyphRole::kSoftHyphen;
    }
    return u_isUWhiteSpace(code) != 0 ? GlyphRole::kSpace : GlyphRole::kPlain;
}

/// Returns the character whose glyph is drawn for this one.
char32_t drawn_character(char32_t character, GlyphRole role) {
    if (role == GlyphRole::kLineEnd || character == '\t') {
        return ' ';
    }
    return role == GlyphRole::kSoftHyphen ? '-' : character;
}

std::uint32_t script_tag_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript(static_cast<UChar32>(character), &status);
    if (script == USCRIPT_COMMON || script == USCRIPT_INHERITED || script == USCRIPT_UNKNOWN) {
        return 0;
    }
    script = script == USCRIPT_KATAKANA ? USCRIPT_HIRAGANA : script;
    std::uint32_t code = 0;
    for (const char letter : std::string_view(uscript_getShortName(script))) {
        code = code << 8 | static_cast<std::uint8_t>(letter);
    }
    return code;
}

/// Returns whether a line breaks before a character as before any word, from left to right.
bool breaks_as_a_letter(char32_t character) {
    const auto code = static_cast<UChar32>(character);
    const int kind = u_getIntPropertyValue(code, UCHAR_LINE_BREAK);
    return (kind == U_LB_ALPHABETIC || kind == U_LB_H2 || kind == U_LB_H3) &&
           is_letter(character) && !is_invisible(character) &&
           u_charDirection(code) == U_LEFT_TO_RIGHT;
}

std::uint16_t utf8_size(std::u32string_view text) {
    std::size_t size = 0;
    for (const char32_t character : text) {
        size += U8_LENGTH(character);
    }
    return static_cast<std::uint16_t>(std::min<std::size_t>(size, UINT16_MAX));
}

}  // namespace

FontShaper::FontShaper(const FontRule& rule, Faces faces, const std::string& language)
    : faces_(std::move(faces)),
      field_(rule.field),
      usual_script_(pipeline::usual_script(language)) {
    // Whole pixels keep every line's baseline on the screen's grid.
    const float natural_height = std::round(to_pixels(faces_[0].line_height()));
    packed_.name = rule.name;
    for (const formats::Face& face : faces_) {
        packed_.faces.push_back(face.file().name);
        packed_.variations.push_back(face.file().variation);
    }
    packed_.size = static_cast<float>(rule.size);
    packed_.line_height =
        rule.line_height > 0 ? static_cast<float>(rule.line_height) : natural_height;
    packed_.ascent =
        std::round(to_pixels(faces_[0].ascent()) + (packed_.line_height - natural_height) / 2);
    constexpr char32_t kNeverACharacter = 0xffff;
    packed_.missing_shape = to_glyphs({&kNeverACharacter, 1}, {0, {usual_script_}})[0].shape;
}

const FontShaper::Traits& FontShaper::learn_traits(char32_t character) {
    if (character >= traits_.size()) {
        traits_.resize(std::bit_ceil(std::size_t{character} + 1));
    }
    const GlyphRole role = role_of(character);
    const bool is_mark = (U_GET_GC_MASK(static_cast<UChar32>(character)) & U_GC_M_MASK) != 0;
    const std::uint32_t script = script_tag_of(character);
    return traits_[character] = {
               .script = script,
               .face = face_alone(drawn_character(character, role)),
               .role = role,
               .is_attached = role == GlyphRole::kPlain && (is_mark || is_invisible(character)),
               .starts_emoji = faces_.size() > 1 && starts_emoji(character),
               .starts_word = script == usual_script_ && breaks_as_a_letter(character),
               .is_known = true};
}

std::uint16_t FontShaper::face_alone(char32_t character) {
    // An emoji font has a space too, which is as wide as an emoji.
    if ((character == ' ' || starts_emoji(character)) &&
        std::ranges::any_of(faces_, &formats::Face::has_colors)) {
        return face_for_emoji(faces_, {&character, 1}).value_or(0);
    }
    const auto face_with = [&](char32_t wanted) {
        return std::ranges::find_if(faces_, [&](const auto& it) { return it.has(wanted); });
    };
    auto face = face_with(character);
    // HarfBuzz draws the unified form of an ideograph whose own form the face lacks.
    face = face != faces_.end() ? face : face_with(unified_ideograph(character));
    return static_cast<std::uint16_t>(face == faces_.end() ? 0 : face - faces_.begin());
}

std::optional<std::uint32_t> FontShaper::shape_in_face(std::uint16_t face, char32_t character) {
    const Glyphs glyphs = to_glyphs({&character, 1}, {face, {usual_script_}});
    const bool is_one = glyphs.size() == 1 && !glyphs[0].is_missing;
    return is_one ? std::optional(glyphs[0].shape) : std::nullopt;
}

bool FontShaper::has(char32_t character) const {
    return is_invisible(character) || role_of(character) == GlyphRole::kLineEnd ||
           std::ranges::any_of(faces_, [&](const formats::Face& it) { return it.has(character); });
}

void FontShaper::shape(std::span<const Character> text, std::size_t first_cluster, Glyphs& glyphs,
                       Joins joins) {
    Run run{.style = {.script = first_script(text)}};
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t size = take_run(text.subspan(begin), run);
        const Joins own = joins_of(text, begin, begin + size, joins);
        Run joined = run;
        joined.style.joins_before = own.before;
        joined.style.joins_after = own.after;
        for (Glyph glyph : shape_run(text.subspan(begin, size), joined)) {
            glyph.cluster += static_cast<std::uint32_t>(first_cluster + begin);
            glyphs.push_back(glyph);
        }
        begin += size;
    }
}

TextExtent FontShaper::measure(std::span<const Character> text,
                               std::span<const Glyph> glyphs) const {
    TextExtent extent;
    double word = 0;
    std::size_t cluster = SIZE_MAX;
    for (const Glyph& glyph : glyphs) {
        if (std::exchange(cluster, glyph.cluster) != glyph.cluster &&
            text[glyph.cluster].may_start_line) {
            word = 0;
        }
        const layout::Shape& shape = packed_.shapes[glyph.shape];
        const double advance = std::max(shape.advance, 0.0F);
        word += advance;
        extent.append({advance, word, shape.role == GlyphRole::kLineEnd ? 1U : 0U});
    }
    return extent;
}

bool FontShaper::shapes_space_apart_after(char32_t character) {
    const std::uint32_t script = traits(character).script;
    return faces_[traits(' ').face].shapes_words_apart({script != 0 ? script : usual_script_});
}

std::uint32_t FontShaper::first_script(std::span<const Character> text) {
    for (const Character& character : text) {
        if (const std::uint32_t script = traits(character.code).script; script != 0) {
            return script;
        }
    }
    return usual_script_;
}

/// An emoji's parts must come from one face, or they do not become one glyph.
FontShaper::FaceChoice FontShaper::choose_face(std::span<const Character> text) {
    if (const std::size_t size = traits(text[0].code).starts_emoji ? emoji_size(text) : 1;
        size > 1) {
        std::u32string emoji(size, 0);
        std::ranges::transform(text.first(size), emoji.begin(), &Character::code);
        const auto [known, is_new] = emoji_faces_.try_emplace(emoji);
        known->second = is_new ? face_for_emoji(faces_, emoji) : known->second;
        if (const std::optional<std::uint16_t> face = known->second) {
            return {*face, size};
        }
    }
    return {face_of_cluster(text)};
}

/// A letter and its marks must come from one face, or the marks cannot be placed.
std::uint16_t FontShaper::face_of_cluster(std::span<const Character> text) {
    std::size_t size = 1;
    while (size < text.size() && traits(text[size].code).is_attached) {
        ++size;
    }
    for (std::uint16_t face = 0; size > 1 && face < std::ssize(faces_); ++face) {
        const auto is_covered = [&](const Character& it) {
            return faces_[face].has(it.code) || is_invisible(it.code);
        };
        if (std::ranges::all_of(text.first(size), is_covered)) {
            return face;
        }
    }
    return traits(text[0].code).face;
}

/// `run` holds the last run's script, which shared characters such as spaces go on with.
std::size_t FontShaper::take_run(std::span<const Character> text, Run& run) {
    const Traits first = traits(text[0].code);
    const FaceChoice start = choose_face(text);
    run.face = start.face;
    run.style.script = first.script != 0 ? first.script : run.style.script;
    run.style.right_to_left = text[0].level % 2 != 0;
    const bool parts_words = faces_[run.face].shapes_words_apart(run.style);
    const auto stands_alone = [&](GlyphRole role) {
        return role != GlyphRole::kPlain && (role != GlyphRole::kSpace || parts_words);
    };
    std::size_t size = start.size;
    while (size < text.size()) {
        const Traits next = traits(text[size].code);
        const FaceChoice choice =
            faces_.size() > 1 ? choose_face(text.subspan(size)) : FaceChoice();
        const bool is_alike = (next.script == 0 || next.script == run.style.script) &&
                              !stands_alone(first.role) && !stands_alone(next.role) &&
                              choice.face == run.face;
        const bool is_attached = next.is_attached && !stands_alone(first.role);
        if (text[size].level % 2 != text[0].level % 2 || !(is_alike || is_attached)) {
            break;
        }
        size += choice.size;
    }
    return size;
}

std::span<const Glyph> FontShaper::shape_run(std::span<const Character> text, const Run& run) {
    key_.resize(kKeyPrefix + text.size());
    key_[0] = run.style.script;
    key_[1] = run.face * 8U + (run.style.right_to_left ? 1 : 0) + (run.style.joins_before ? 2 : 0) +
              (run.style.joins_after ? 4 : 0);
    std::ranges::transform(text, &key_[kKeyPrefix], &Character::code);
    const std::u32string_view letters = std::u32string_view(key_).substr(kKeyPrefix);
    if (text.size() > kLongestCachedRun || !is_caching_) {
        return long_run_ = to_glyphs(letters, run);
    }
    const Bytes key = std::as_bytes(std::span(key_));
    auto known = words_.find(text_of(key));
    if (known == words_.end()) {
        const Glyphs glyphs = to_glyphs(letters, run);
        const GlyphRange range{static_cast<std::uint32_t>(word_glyphs_.size()),
                               static_cast<std::uint32_t>(glyphs.size())};
        word_glyphs_.insert(word_glyphs_.end(), glyphs.begin(), glyphs.end());
        known = words_.emplace(text_of(word_keys_.keep(key)), range).first;
    }
    return std::span(word_glyphs_).subspan(known->second.first, known->second.count);
}

Glyphs FontShaper::to_glyphs(std::u32string_view text, const Run& run) {
    std::u32string asked(text);
    for (char32_t& character : asked) {
        character = drawn_character(character, traits(character).role);
    }
    const std::span<const formats::FaceGlyph> shaped = faces_[run.face].shape(asked, run.style);
    Glyphs glyphs;
    glyphs.reserve(shaped.size());
    for (auto glyph = shaped.begin(); glyph != shaped.end(); ++glyph) {
        const bool starts_cluster = glyph == shaped.begin() || glyph[-1].cluster != glyph->cluster;
        const auto is_next = [&](const formats::FaceGlyph& it) {
            return it.cluster != glyph->cluster;
        };
        const auto next = starts_cluster ? std::find_if(glyph, shaped.end(), is_next) : glyph;
        const std::size_t end = next == shaped.end() ? text.size() : next->cluster;
        const GlyphRole role =
            starts_cluster ? traits(text[glyph->cluster]).role : GlyphRole::kPlain;
        const layout::Shape shape{
            .image = image_of(run.face, glyph->id),
            .advance = role == GlyphRole::kLineEnd ? 0 : to_pixels(glyph->advance),
            .x_offset = to_pixels(glyph->x_offset),
            .y_offset = to_pixels(-glyph->y_offset),
            .text_bytes = utf8_size(text.substr(glyph->cluster, end - glyph->cluster)),
            .role = role};
        glyphs.push_back({shape_index(shape), glyph->cluster, glyph->depends_on_previous,
                          glyph->id == 0 && role != GlyphRole::kLineEnd});
    }
    return glyphs;
}

std::uint32_t FontShaper::image_of(std::uint16_t face, std::uint32_t id) {
    const auto [place, is_new] =
        images_.try_emplace(std::uint32_t{face} << 16 | id, images_.size());
    if (is_new) {
        packed_.images.push_back({.face = face, .id = static_cast<std::uint16_t>(id)});
    }
    return place->second;
}

std::uint32_t FontShaper::shape_index(const layout::Shape& shape) {
    const auto [place, is_new] =
        shapes_.try_emplace(std::bit_cast<std::array<std::uint32_t, 5>>(shape), shapes_.size());
    if (is_new) {
        packed_.shapes.push_back(shape);
    }
    return place->second;
}

std::size_t FontShaper::ShapeHash::operator()(const std::array<std::uint32_t, 5>& bits) const {
    return std::hash<std::string_view>()(text_of(std::as_bytes(std::span(bits))));
}

}  // namespace kiln::pipeline
