#include "pipeline/kinds/text/fonts/glyph_drawing.h"

#include <algorithm>
#include <atomic>
#include <map>

#include "formats/bytes/format_error.h"
#include "formats/font/color_glyphs.h"
#include "kiln/layout/texture.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

/// Drawing a distance field takes about a millisecond, and so does opening a face for a thread. So
/// each thread draws many at a time.
constexpr std::size_t kFieldsInAPart = 64;

/// The glyphs that are drawn from one face in one way.
struct GlyphSet {
    const formats::Face* face = nullptr;
    int size = 0;
    int spread = 0;                               ///< 0 for coverage.
    std::map<std::uint16_t, std::size_t> places;  ///< Each glyph's index among the drawn ones.

    bool serves(const formats::FaceFile& file, FieldRule field) const {
        const formats::FaceFile& own = face->file();
        return spread > 0 && FieldRule{size, spread} == field && own.bytes == file.bytes &&
               own.index == file.index && own.variation == file.variation;
    }
};

/// Some of a set's glyphs, which one thread draws.
struct GlyphPart {
    const GlyphSet* set;
    std::vector<std::pair<std::uint16_t, std::size_t>> places;
};

std::size_t find_or_add_set(FontShaper& font, const formats::Face& face,
                            std::vector<GlyphSet>& sets) {
    const FieldRule field = font.field();
    for (std::size_t index = 0; index < sets.size(); ++index) {
        if (sets[index].serves(face.file(), field)) {
            return index;
        }
    }
    const int size = field.size > 0 ? field.size : static_cast<int>(font.packed().size);
    sets.push_back({&face, size, field.spread});
    return sets.size() - 1;
}

void list_glyphs(FontShaper& font, std::vector<GlyphSet>& sets, std::vector<DrawnGlyph>& drawn) {
    std::vector<std::size_t> set_of_face;
    for (const formats::Face& face : font.faces()) {
        set_of_face.push_back(find_or_add_set(font, face, sets));
    }
    for (GlyphImage& image : font.packed().images) {
        const auto [place, is_new] =
            sets[set_of_face[image.face]].places.try_emplace(image.id, drawn.size());
        if (is_new) {
            drawn.emplace_back();
        }
        drawn[place->second].images.push_back(&image);
    }
}

std::vector<GlyphPart> divide_sets(const std::vector<GlyphSet>& sets) {
    std::vector<GlyphPart> parts;
    for (const GlyphSet& set : sets) {
        for (const auto& place : set.places) {
            if (parts.empty() || parts.back().set != &set ||
                (set.spread > 0 && parts.back().places.size() == kFieldsInAPart)) {
                parts.push_back({&set});
            }
            parts.back().places.emplace_back(place);
        }
    }
    return parts;
}

void draw_part(const GlyphPart& part, std::vector<DrawnGlyph>& drawn,
               std::atomic<std::size_t>& area) {
    const GlyphSet& set = *part.set;
    const formats::Rasterizer outlines(set.face->file(), set.size);
    const formats::ColorGlyphs colors(set.face->file(), set.size);
    for (const auto& [glyph, place] : part.places) {
        formats::GlyphBitmap& bitmap = drawn[place].bitmap;
        if (set.face->has_colors() && colors.has(glyph)) {
            bitmap = colors.draw(glyph, outlines);
        } else {
            bitmap = set.spread > 0 ? outlines.draw_field(glyph, set.spread) : outlines.draw(glyph);
        }
        area += bitmap.coverage.size();
        if (area > std::size_t{kMaxTextureSide} * kMaxTextureSide) {
            refuse_large_atlas();
        }
    }
}

}  // namespace

std::vector<DrawnGlyph> draw_glyphs(std::span<FontShaper* const> fonts) {
    std::vector<GlyphSet> sets;
    std::vector<DrawnGlyph> drawn;
    for (FontShaper* font : fonts) {
        list_glyphs(*font, sets, drawn);
    }
    const std::vector<GlyphPart> parts = divide_sets(sets);
    const bool is_slow = parts.size() > 2 * sets.size();
    std::atomic<std::size_t> area = 0;
    os::parallel_for(parts.size(), is_slow ? os::processor_count() : 1,
                     [&](std::size_t index) { draw_part(parts[index], drawn, area); });
    return drawn;
}

void refuse_large_atlas() {
    throw formats::FormatError(
        "its glyphs do not fit an atlas of 16,384 pixels a side; lower the fonts' sizes, or set "
        "characters for the text tags");
}

}  // namespace kiln::pipeline
