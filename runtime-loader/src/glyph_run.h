#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "kiln/text_layout.h"

namespace kiln {

/// Collects a string's glyphs in reading order, in the caller's array. Until they are placed, `x`
/// and `y` hold their offsets from the pen.
class GlyphRun {
public:
    GlyphRun(const Font& font, std::span<PlacedGlyph> glyphs) : font_(font), glyphs_(glyphs) {}

    const Font& font() const { return font_; }
    std::span<PlacedGlyph> glyphs() const {
        return glyphs_.first(std::min(count_, glyphs_.size()));
    }
    std::size_t needed() const { return count_; }
    std::uint32_t text_size() const { return next_offset_; }

    void allow_break() { may_break_ = true; }

    /// Kerns the next glyph against the last, which the build could not.
    void kern_next() { kerns_ = true; }

    void add(const layout::Shape& shape, std::uint8_t level) {
        add(shape, font_.image(shape.image), level);
    }

    void add(const layout::Shape& shape, const GlyphImage& image, std::uint8_t level) {
        offset_ = shape.text_bytes > 0 ? next_offset_ : offset_;
        next_offset_ += shape.text_bytes;
        if (count_ < glyphs_.size()) {
            glyphs_[count_] = {.x = shape.x_offset,
                               .y = shape.y_offset,
                               .advance = shape.advance,
                               .image = image,
                               .offset = offset_,
                               .role = shape.role,
                               .level = level,
                               .may_start_line = may_break_};
            kern(shape.image);
        }
        ++count_;
        may_break_ = false;
        kerns_ = false;
    }

    void add_value_edge(std::uint8_t level) {
        if (count_ < glyphs_.size()) {
            glyphs_[count_] = {
                .offset = next_offset_, .role = GlyphRole::kValueEdge, .level = level};
        }
        ++count_;
    }

private:
    void kern(std::uint32_t image) {
        PlacedGlyph& glyph = glyphs_[count_];
        if (kerns_ && last_ != nullptr && last_->level % 2 == glyph.level % 2) {
            if (glyph.level % 2 == 0) {
                last_->advance += font_.kerning(last_image_, image);
            } else {
                glyph.advance += font_.kerning(image, last_image_);
            }
        }
        last_ = &glyph;
        last_image_ = image;
    }

    const Font& font_;
    std::span<PlacedGlyph> glyphs_;
    std::size_t count_ = 0;
    std::uint32_t offset_ = 0;
    std::uint32_t next_offset_ = 0;
    bool may_break_ = false;
    bool kerns_ = false;
    PlacedGlyph* last_ = nullptr;
    std::uint32_t last_image_ = 0;
};

}  // namespace kiln
