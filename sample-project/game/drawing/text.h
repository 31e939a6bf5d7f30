#pragma once

#include "drawing/quads.h"
#include "kiln/language_buffer.h"
#include "kiln_assets.h"

namespace demo {

/// The one language that is loaded: its strings in the fixed buffer, and its glyphs in one texture.
class Text {
public:
    explicit Text(Quads& quads);

    /// If that fails, the old language stays.
    void load(const kiln::PackSet& packs, kiln::LanguageId language);
    const kiln::LanguageBuffer& strings() const { return strings_; }

    /// Lays a string out, for the calls below.
    kiln::Error set(kiln::LabelId label, kiln::Arguments arguments = {});

    /// These are from its box's top left corner. The ink is no wider than its glyphs.
    Rect box() const;
    Rect ink() const;

    /// `share` is how much of it has been typed, in the order in which it is read.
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
