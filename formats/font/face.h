#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/font/face_file.h"

struct hb_buffer_t;

namespace kiln::formats {

/// Lengths are in 64ths of a pixel, with y running up.
struct FaceGlyph {
    std::uint32_t id = 0;
    std::uint32_t cluster = 0;  ///< The index of its first character.
    std::int32_t advance = 0;
    std::int32_t x_offset = 0;
    std::int32_t y_offset = 0;

    /// Shaping the text before this glyph apart from the rest would change something.
    bool depends_on_previous = false;
};

struct ShapingStyle {
    std::uint32_t script = 0;  ///< Its ISO 15924 code, with the first letter in the top byte.
    bool right_to_left = false;
    bool ligatures = true;

    /// Whether the text's first and last letters join those outside it, as in a part of an Arabic
    /// word.
    bool joins_before = false;
    bool joins_after = false;

    friend auto operator<=>(const ShapingStyle&, const ShapingStyle&) = default;
};

/// What drawing a glyph gives.
enum class GlyphLook { kOutline, kColor, kNothing };

/// A face at one size, for one language, shaped by HarfBuzz without hinting.
class Face {
public:
    /// Opens the face. Throws `FormatError` if the file is not a valid font, or has neither
    /// outlines nor color images.
    Face(FaceFile file, int pixels_per_em, std::string language);

    /// Returns the file that the face was opened from.
    const FaceFile& file() const { return file_; }

    /// Returns whether the face has a glyph for the character that can be drawn.
    bool has(char32_t character) const;

    /// Returns whether its glyph for the character cannot be drawn, as one in COLR version 1 or SVG
    /// cannot.
    bool has_undrawable(char32_t character) const;

    /// Returns whether the face has color glyphs of any format.
    bool has_colors() const { return painters_ != nullptr; }

    /// Returns how a glyph is drawn. In a face without colors, even an empty glyph is an outline.
    GlyphLook look_of(std::uint32_t glyph) const;

    /// Returns the height above the baseline, in 64ths of a pixel.
    std::int32_t ascent() const { return ascent_; }

    /// Returns the distance between baselines, in 64ths of a pixel.
    std::int32_t line_height() const { return line_height_; }

    /// Returns whether each word can be shaped alone, because none of the font's rules for this
    /// style involves a space.
    bool shapes_words_apart(const ShapingStyle& style);

    /// Shapes the text, and returns its glyphs in reading order. They are valid until the next
    /// call. A glyph that cannot be drawn is given as 0, like one that is missing.
    std::span<const FaceGlyph> shape(std::u32string_view text, const ShapingStyle& style);

    /// Returns every glyph that any text of these characters can produce.
    std::vector<std::uint32_t> reachable_glyphs(std::u32string_view characters,
                                                const ShapingStyle& style);

private:
    struct Painters;

    bool is_undrawable(std::uint32_t glyph, std::int32_t advance, char32_t character) const;
    void fill_buffer(std::u32string_view text, const ShapingStyle& style);

    FaceFile file_;
    std::string language_;
    HarfBuzzFont font_;
    std::shared_ptr<Painters> painters_;  ///< Only for a face with colors.
    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
    std::vector<FaceGlyph> glyphs_;
    std::int32_t ascent_ = 0;
    std::int32_t line_height_ = 0;
    std::map<ShapingStyle, bool> shapes_words_apart_;
};

}  // namespace kiln::formats
