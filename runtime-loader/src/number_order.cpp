#include "number_order.h"

#include <algorithm>

namespace kiln {

void order_number(const Filling& filling, const Tag& tag, std::uint8_t level,
                  std::span<PlacedGlyph> glyphs) {
    const layout::NumberLevels levels = filling.table().use(tag).levels;
    if (levels.shape_mask == 0 || glyphs.size() <= 2 ||
        (filling.number_shape(tag) & levels.shape_mask) != levels.shape) {
        return;
    }
    std::span<PlacedGlyph> number = glyphs.subspan(1, glyphs.size() - 2);
    for (PlacedGlyph& glyph : number) {
        const bool is_padding = glyph.role == GlyphRole::kSpace;
        glyph.level = static_cast<std::uint8_t>(level + (is_padding ? levels.padding : 0));
    }
    while (!number.empty() && number.front().role == GlyphRole::kSpace) {
        number = number.subspan(1);
    }
    while (!number.empty() && number.back().role == GlyphRole::kSpace) {
        number = number.first(number.size() - 1);
    }
    const std::size_t count = std::size_t{levels.before_count} + levels.after_count;
    for (std::size_t sign = 0;
         count <= std::min(number.size(), levels.signs.size()) && sign < count; ++sign) {
        const std::size_t index = sign < levels.before_count ? sign : number.size() - count + sign;
        number[index].level = static_cast<std::uint8_t>(level + levels.signs[sign]);
    }
    // Each edge takes its neighbor's level, so that it does not split a run.
    glyphs.front().level = glyphs[1].level;
    glyphs.back().level = glyphs[glyphs.size() - 2].level;
}

}  // namespace kiln
