#pragma once

#include "drawing/quads.h"
#include "kiln/language_buffer.h"
#include "kiln_assets.h"

namespace demo {

/// The one language that is loaded: its strings in the fixed buffer, and its glyphs in one texture.
class Text {
public:
    explicit Text(Quads& quads);

    /// Loads a language. If that fails, the old language stays.
    void load(const kiln::PackSet& packs, kiln::LanguageId language);

    /// Returns the loaded language's strings.
    const kiln::LanguageBuffer& strings() const { return strings_; }

    /// Lays a string out, for the calls below.
    kiln::Error set(kiln::LabelId label, kiln::Arguments arguments = {});

    /// Returns the text's box, relative to its top left corner.
    Rect box() const;

    /// Returns the part of the box that the glyphs span.
    Rect ink() const;

    /// Draws the text. `share` is how much of it has been typed so far, in reading order.
    void draw(Vec2 corner, const Color& color, float share = 1) const;

private:
    Quads& quads_;
    GLuint atlas_;
    alignas(kiln::kAlignment) std::array<std::byte, assets::kLanguageBufferSize> memory_{};
    kiln::LanguageBuffer strings_{memory_};
    std::array<kiln::PlacedGlyph, assets::kGlyphBufferSize> glyphs_;
    kiln::TextLayout layout_;
};

}  // namespace demo
