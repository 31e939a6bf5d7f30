#include "line_breaker.h"

namespace kiln {
namespace {

/// Measures a line as glyphs are added to it.
class Measure {
public:
    void add(const PlacedGlyph& glyph) {
        ++line_.count;
        if (glyph.role == GlyphRole::kSoftHyphen) {
            hyphen_ = {line_.count, line_.count, pen_ + glyph.advance, true};
            return;
        }
        pen_ += glyph.advance;
        if (glyph.role == GlyphRole::kPlain) {
            line_.shown = line_.count;
            line_.width = pen_;
        }
    }

    const BrokenLine& line() const { return line_; }

    /// Returns the line as it would be if it wrapped here, where a soft hyphen would show.
    const BrokenLine& wrapped() const { return hyphen_.count == line_.count ? hyphen_ : line_; }

private:
    BrokenLine line_;
    BrokenLine hyphen_;
    float pen_ = 0;
};

}  // namespace

BrokenLine break_line(std::span<const PlacedGlyph> glyphs, float box_width) {
    Measure measure;
    BrokenLine at_word;
    BrokenLine at_cluster;
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        const PlacedGlyph& glyph = glyphs[index];
        if (index > 0 && glyph.may_start_line && measure.wrapped().width <= box_width) {
            at_word = measure.wrapped();
        }
        if (index > 0 && glyph.offset != glyphs[index - 1].offset && measure.line().shown > 0) {
            at_cluster = measure.line();
        }
        measure.add(glyph);
        if (measure.line().width > box_width && (at_word.count > 0 || at_cluster.count > 0)) {
            at_cluster.splits_word = true;
            return at_word.count > 0 ? at_word : at_cluster;
        }
        if (glyph.role == GlyphRole::kLineEnd) {
            break;
        }
    }
    BrokenLine line = measure.line();
    line.splits_word = line.width > box_width;
    return line;
}

float first_word_width(std::span<const PlacedGlyph> glyphs) {
    Measure measure;
    for (const PlacedGlyph& glyph : glyphs) {
        if (glyph.may_start_line && measure.line().count > 0) {
            return measure.wrapped().width;
        }
        measure.add(glyph);
    }
    return measure.line().width;
}

}  // namespace kiln
