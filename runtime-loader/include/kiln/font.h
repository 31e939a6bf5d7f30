#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/layout/fonts.h"

namespace kiln {

/// What a string table holds of one of the project's fonts. A bad index gives an empty answer.
class Font {
public:
    Font() = default;
    Font(Bytes table, const layout::FontRecord& record);

    std::string_view name() const;
    float size() const { return record_.size; }
    float ascent() const { return record_.ascent; }
    float line_height() const { return record_.line_height; }

    /// The file or the family, as kiln.toml gives it.
    std::string_view face_name(std::size_t face) const;

    layout::Shape shape(std::size_t index) const {
        return index < shapes_.size() ? shapes_[index] : layout::Shape();
    }
    GlyphImage image(std::size_t index) const {
        return index < images_.size() ? images_[index] : GlyphImage();
    }

    /// What stands for a character or a glyph that is not there.
    layout::Shape missing_shape() const { return shape(record_.missing_shape); }

    /// Null if the font does not have it.
    const layout::Letter* find_letter(char32_t character) const;
    const GlyphImage* find_image(std::uint16_t face, std::uint32_t id) const;

    /// By the images' indices. Only letters, and the characters beside them, are kerned this way.
    float kerning(std::uint32_t left, std::uint32_t right) const;

    /// Empty if the name and the words that touch it do not change one another.
    std::span<const std::uint8_t> joined_steps(std::uint32_t frame, std::uint32_t name) const;

private:
    Bytes table_;
    layout::FontRecord record_;
    std::span<const GlyphImage> images_;
    std::span<const layout::Shape> shapes_;
};

}  // namespace kiln
