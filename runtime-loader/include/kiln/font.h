#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/layout/fonts.h"

namespace kiln {

/// A view of one of the project's fonts, within a string table whose memory must outlive it. An
/// index that is out of range gives an empty value.
class Font {
public:
    /// Makes a font without glyphs.
    Font() = default;

    /// Makes a view of a record of the given table. `StringTable::font` calls this.
    Font(Bytes table, const layout::FontRecord& record, const layout::FontDetails& details = {});

    /// Returns the font's name in kiln.toml, in the table's memory.
    std::string_view name() const;

    /// Returns the size in pixels per em.
    float size() const { return record_.size; }

    /// Returns the pixels from the top of a line to its baseline.
    float ascent() const { return record_.ascent; }

    /// Returns the pixels from one baseline to the next.
    float line_height() const { return record_.line_height; }

    /// Returns a face's file or family as kiln.toml gives it, in the table's memory.
    std::string_view face_name(std::size_t face) const;

    /// Returns the axes of a variable face that are not at the file's defaults, in the table's
    /// memory. A table has them only for a font that needs the game's shaper.
    std::span<const FontAxis> variation(std::size_t face) const;

    /// Returns the font's pixels for each pixel of an image. It is 1 unless the font has distance
    /// fields.
    float image_scale() const { return details_.image_scale; }

    /// Returns whether one of the font's images is in `Atlas::colors`.
    bool is_color(const GlyphImage& image) const {
        return image.atlas_y < details_.color_rows && image.height > 0;
    }

    /// Returns how many of an image's pixels its distance field reaches from the glyph's edge, or 0
    /// if the font has no distance fields.
    std::uint8_t spread() const { return details_.spread; }

    /// Returns a shaped glyph by its index.
    layout::Shape shape(std::size_t index) const {
        return index < shapes_.size() ? shapes_[index] : layout::Shape();
    }

    /// Returns a glyph's place in the atlas, by the index that a `Shape` holds.
    GlyphImage image(std::size_t index) const {
        return index < images_.size() ? images_[index] : GlyphImage();
    }

    /// These return all the shapes and all the images, in the table's memory.
    std::span<const layout::Shape> shapes() const { return shapes_; }
    std::span<const GlyphImage> images() const { return images_; }

    /// Returns the glyph that is drawn for a character or a glyph that the font lacks.
    layout::Shape missing_shape() const { return shape(record_.missing_shape); }

    /// Returns the record of a character that a value may hold, in the table's memory. It returns
    /// null if the font lacks it.
    const layout::Letter* find_letter(char32_t character) const;

    /// Returns the image of a face's glyph, in the table's memory. It returns null if the atlas
    /// lacks it.
    const GlyphImage* find_image(std::uint16_t face, std::uint32_t id) const;

    /// Returns the kerning in pixels between two images, by their indices, or 0. Only the
    /// characters of values, and those beside them, are kerned this way.
    float kerning(std::uint32_t left, std::uint32_t right) const;

    /// Returns the glyph ops of a name shaped together with the words that touch it, in the table's
    /// memory. They are empty if the name and the words do not change one another.
    std::span<const std::uint8_t> joined_ops(std::uint32_t frame, std::uint32_t name) const;

private:
    Bytes table_;
    layout::FontRecord record_;
    layout::FontDetails details_;
    std::span<const GlyphImage> images_;
    std::span<const layout::Shape> shapes_;
};

}  // namespace kiln
