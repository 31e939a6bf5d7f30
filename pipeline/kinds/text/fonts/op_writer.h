#pragma once

#include <span>

#include "pipeline/kinds/text/fonts/ruby.h"

namespace kiln::pipeline {

/// In pixels.
struct IconSize {
    float height = 0;
    float descent = 0;  ///< How much of that lies below the baseline.
};

/// Writes the glyph ops of a text, with the breaks, levels and fonts of its characters.
class OpWriter {
public:
    /// Whether the bidi level is known where the ops start. It is not for ops that may replace
    /// others, or follow such ops.
    enum class Start { kAtLevelZero, kAtAnyLevel };

    /// `font` is the one that the loader is in when it comes to these ops.
    OpWriter(std::span<const Character> text, Start start, std::uint16_t font,
             std::span<const ShapedRuby> rubies = {})
        : text_(text),
          rubies_(rubies),
          level_(start == Start::kAtLevelZero ? 0 : -1),
          first_font_(font),
          font_(font) {}

    /// Makes room for about so many glyphs.
    void reserve(std::size_t glyphs) { ops_.reserve(glyphs * 2); }

    /// The glyphs must hold all of each ruby's base that they touch.
    void add_glyphs(std::span<const Glyph> glyphs);

    /// These add a slot, by the index of its character.
    void add_value(std::size_t character, std::uint16_t tag);
    void add_icon(std::size_t character, std::uint16_t tag, IconSize size);
    void add_frame(std::size_t character, std::uint16_t tag, std::uint32_t frame,
                   const GlyphOps& inner);

    void add_value_edge(std::uint8_t level);

    /// Returns the ops, which end in the font that they start in.
    GlyphOps finish();

private:
    void add_plain(std::span<const Glyph> glyphs);
    void add_ruby(const ShapedRuby& ruby, std::span<const Glyph> base);
    void add_gap(const ShapedRuby& ruby);
    void start_at(const Character& character);
    void set_level(std::uint8_t level);
    void set_font(std::uint16_t font);

    std::span<const Character> text_;
    std::span<const ShapedRuby> rubies_;  ///< Those that are yet to be written.
    GlyphOps ops_;
    int level_;
    std::uint16_t first_font_;
    std::uint16_t font_;
    std::size_t cluster_ = SIZE_MAX;
};

}  // namespace kiln::pipeline
