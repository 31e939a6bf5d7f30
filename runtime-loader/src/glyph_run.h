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
    GlyphRun(const StringTable& table, std::uint16_t font, std::span<PlacedGlyph> glyphs)
        : table_(table), font_(table.font(font)), font_index_(font), glyphs_(glyphs) {}

    /// These return the font that glyphs are added in.
    const Font& font() const { return font_; }
    std::uint16_t font_index() const { return font_index_; }

    /// Returns false only if all its glyphs are in the first font, and none is an icon.
    bool is_mixed() const { return is_mixed_; }

    std::span<PlacedGlyph> glyphs() const {
        return glyphs_.first(std::min(count_, glyphs_.size()));
    }
    std::size_t needed() const { return count_; }
    std::uint32_t text_size() const { return next_offset_; }

    void set_font(std::uint16_t font) {
        font_ = table_.font(font);
        font_index_ = font;
        is_mixed_ = true;
        last_ = nullptr;
    }

    void allow_break() { may_break_ = true; }

    /// Kerns the next glyph against the last one. The build cannot do that beside a value.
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
                               .may_start_line = may_break_,
                               .font = font_index_};
            kern(shape.image);
        }
        ++count_;
        may_break_ = false;
        kerns_ = false;
    }

    /// Adds the shapes and breaks that `ops` start with, and returns the ops after them. It may
    /// stop early, and then leaves the next shape to `add`. Most of a text goes through this.
    std::span<const std::uint8_t> add_shapes(std::span<const std::uint8_t> ops, std::uint8_t level);

    void add_value_edge(std::uint8_t level) {
        if (count_ < glyphs_.size()) {
            glyphs_[count_] = {
                .offset = next_offset_, .role = GlyphRole::kValueEdge, .level = level};
        }
        ++count_;
    }

    /// The glyph's origin is the icon's bottom left corner, and its empty image lies at the top.
    void add_icon(std::uint16_t icon, float width, float height, float descent,
                  std::uint8_t level) {
        constexpr std::uint16_t kIconBytes = 3;
        add({.advance = width, .y_offset = descent, .text_bytes = kIconBytes},
            {.top = static_cast<std::int16_t>(-std::min<float>(height, INT16_MAX))}, level);
        if (count_ <= glyphs_.size()) {
            glyphs_[count_ - 1].icon = icon;
        }
        is_mixed_ = true;
        last_ = nullptr;
    }

    /// Adds a glyph of a ruby, which belongs to the cluster that comes next.
    void add_ruby(layout::Shape shape, float x, float y, std::uint8_t level) {
        offset_ = next_offset_;
        add({shape.image, 0, shape.x_offset + x, shape.y_offset + y, 0, GlyphRole::kRuby}, level);
        is_mixed_ = true;
        last_ = nullptr;
    }

    /// Adds an empty glyph to the last cluster.
    void add_gap(float width, std::uint8_t level) {
        add({.advance = width}, {}, level);
        last_ = nullptr;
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

    const StringTable& table_;
    Font font_;
    std::uint16_t font_index_;
    bool is_mixed_ = false;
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
