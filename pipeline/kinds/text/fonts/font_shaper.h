#pragma once

#include <tsl/robin_map.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/job/byte_arena.h"
#include "pipeline/kinds/text/entry/font_entry.h"
#include "pipeline/kinds/text/entry/text_map.h"
#include "pipeline/kinds/text/fit/text_extent.h"
#include "pipeline/kinds/text/fonts/font_files.h"
#include "pipeline/kinds/text/fonts/joining.h"
#include "pipeline/kinds/text/fonts/paragraph.h"

namespace kiln::pipeline {

struct Glyph {
    std::uint32_t shape = 0;
    std::uint32_t cluster = 0;  ///< The index of its first character.
    bool depends_on_previous = false;
    bool is_missing = false;
};

using Glyphs = std::vector<Glyph>;

/// Shapes text in one font for one language: it picks a face for each character, has HarfBuzz shape
/// each run, and keeps each distinct result once, in the packed font.
class FontShaper {
public:
    FontShaper(const FontRule& rule, Faces faces, const std::string& language);

    /// Appends the glyphs in reading order. Their clusters count from `first_cluster`.
    void shape(std::span<const Character> text, std::size_t first_cluster, Glyphs& glyphs,
               Joins joins = {});

    /// Returns the room that the glyphs of a text take. Their clusters must count from 0.
    TextExtent measure(std::span<const Character> text, std::span<const Glyph> glyphs) const;

    /// Returns whether a space that comes after this character, from left to right, is always a run
    /// of its own.
    bool shapes_space_apart_after(char32_t character);

    /// Stops remembering runs, for a caller whose runs will not come again.
    void stop_caching() { is_caching_ = false; }

    /// How a character is shaped when nothing stands beside it.
    struct Traits {
        std::uint32_t script = 0;  ///< 0 for one that all scripts share.
        std::uint16_t face = 0;
        GlyphRole role = GlyphRole::kPlain;
        bool is_attached = false;   ///< It belongs to the character before it.
        bool starts_emoji = false;  ///< It can start an emoji, and the font has several faces.
        bool starts_word = false;   ///< It is an ordinary letter of the language's own script.
        bool is_known = false;
    };
    const Traits& traits(char32_t character) {
        const bool is_known = character < traits_.size() && traits_[character].is_known;
        return is_known ? traits_[character] : learn_traits(character);
    }

    /// Returns whether any face has it, or it needs no glyph.
    bool has(char32_t character) const;

    /// Returns the shape of a character in one face, if that gives it just one glyph.
    std::optional<std::uint32_t> shape_in_face(std::uint16_t face, char32_t character);

    /// These return the index of a shape or of an image in the packed font, and add a new one.
    std::uint32_t shape_index(const layout::Shape& shape);
    std::uint32_t image_of(std::uint16_t face, std::uint32_t id);

    FieldRule field() const { return field_; }
    std::uint32_t usual_script() const { return usual_script_; }
    Faces& faces() { return faces_; }
    PackedFont& packed() { return packed_; }

private:
    struct Run {
        std::uint16_t face = 0;
        formats::ShapingStyle style;
    };

    /// A face, and how many characters in a row must come from it.
    struct FaceChoice {
        std::uint16_t face = 0;
        std::size_t size = 1;
    };

    /// The place of a run's glyphs in `word_glyphs_`.
    struct GlyphRange {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    struct ShapeHash {
        std::size_t operator()(const std::array<std::uint32_t, 5>& bits) const;
    };

    const Traits& learn_traits(char32_t character);
    std::size_t take_run(std::span<const Character> text, Run& run);
    std::uint16_t face_alone(char32_t character);
    FaceChoice choose_face(std::span<const Character> text);
    std::uint16_t face_of_cluster(std::span<const Character> text);
    std::uint32_t first_script(std::span<const Character> text);
    std::span<const Glyph> shape_run(std::span<const Character> text, const Run& run);
    Glyphs to_glyphs(std::u32string_view text, const Run& run);

    Faces faces_;
    FieldRule field_;
    std::uint32_t usual_script_;
    PackedFont packed_;
    std::vector<Traits> traits_;
    tsl::robin_pg_map<std::uint32_t, std::uint32_t> images_;
    tsl::robin_map<std::array<std::uint32_t, 5>, std::uint32_t, ShapeHash> shapes_;

    /// The shaped runs, by their face, script, direction and text. Most words occur many times in a
    /// game's texts.
    TextMap<GlyphRange> words_;
    ByteArena word_keys_;
    Glyphs word_glyphs_;

    std::unordered_map<std::u32string, std::optional<std::uint16_t>> emoji_faces_;
    std::u32string key_;
    Glyphs long_run_;
    bool is_caching_ = true;
};

/// Converts a length from 64ths of a pixel.
inline float to_pixels(std::int32_t length) { return static_cast<float>(length) / 64; }

}  // namespace kiln::pipeline
