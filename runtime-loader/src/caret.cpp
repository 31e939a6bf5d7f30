#include "kiln/caret.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace kiln {
namespace {

/// The glyphs of one character, as they stand on a line.
struct Cluster {
    const PlacedGlyph* glyph = nullptr;
    float left = 0;
    float right = 0;

    std::uint32_t begin() const { return glyph->offset; }
    bool right_to_left() const { return glyph->level % 2 != 0; }
    float leading_edge() const { return right_to_left() ? right : left; }
    float trailing_edge() const { return right_to_left() ? left : right; }
};

/// A mark takes no room, and so belongs to the character before it.
bool takes_room(const PlacedGlyph& glyph) {
    return glyph.advance > 0 && glyph.role != GlyphRole::kRuby;
}

class Line {
public:
    Line(const TextLayout& text, std::span<const TextLine> lines, std::size_t index)
        : line_(lines[index]),
          index_(static_cast<std::uint32_t>(index)),
          is_last_(index + 1 == text.line_count) {
        const auto own = std::ranges::equal_range(text.glyphs, index_, {}, &PlacedGlyph::line);
        glyphs_ = {own.begin(), own.end()};
    }

    /// Calls `visit` with each cluster, from left to right.
    template <class Visit>
    void for_each_cluster(const Visit& visit) const {
        std::optional<Cluster> open;
        float pen = line_.left;
        for (const PlacedGlyph& glyph : glyphs_) {
            if (takes_room(glyph) && (!open || open->begin() != glyph.offset)) {
                if (open) {
                    visit(*open);
                }
                open = Cluster{&glyph, pen, pen};
            }
            pen += glyph.advance;
            if (open) {
                open->right = pen;
            }
        }
        if (open) {
            visit(*open);
        }
    }

    TextHit hit(Vec2 point) const {
        // On any other line, the place after the spaces is the start of the next.
        if (is_last_ && lies_past_spaces(point.x)) {
            return {caret_among_spaces(line_.spaces_end)};
        }
        std::optional<Cluster> nearest;
        for_each_cluster([&](const Cluster& it) {
            if (!nearest || it.left <= point.x) {
                nearest = it;
            }
        });
        if (!nearest) {
            return {caret_among_spaces(line_.begin)};
        }
        const bool is_leading = std::abs(point.x - nearest->leading_edge()) <
                                std::abs(point.x - nearest->trailing_edge());
        const bool is_within = point.x >= nearest->left && point.x < nearest->right &&
                               point.y >= line_.top && point.y < line_.top + line_.height;
        return {is_leading ? before(*nearest) : after(*nearest),
                is_within ? nearest->glyph : nullptr};
    }

    Caret caret_at(std::uint32_t offset) const {
        std::optional<Cluster> holder;
        for_each_cluster([&](const Cluster& it) {
            if (it.begin() <= offset && (!holder || it.begin() > holder->begin())) {
                holder = it;
            }
        });
        if (!holder || (offset > line_.end && line_.spaces_end > line_.end)) {
            return caret_among_spaces(offset);
        }
        return offset < line_.end ? before(*holder) : after(*holder);
    }

private:
    Caret caret(std::uint32_t offset, float x, bool right_to_left) const {
        return {offset, index_, x, line_.top, line_.height, right_to_left};
    }

    Caret before(const Cluster& cluster) const {
        return caret(cluster.begin(), cluster.leading_edge(), cluster.right_to_left());
    }

    Caret after(const Cluster& cluster) const {
        std::uint32_t end = line_.end;
        for (const PlacedGlyph& glyph : glyphs_) {
            if (takes_room(glyph) && glyph.offset > cluster.begin()) {
                end = std::min(end, glyph.offset);
            }
        }
        return caret(end, cluster.trailing_edge(), cluster.right_to_left());
    }

    bool lies_past_spaces(float x) const {
        const float beyond = line_.right_to_left ? line_.left - x : x - line_.left - line_.width;
        return line_.spaces_width > 0 && beyond > line_.spaces_width / 2;
    }

    /// The spaces at a line's end have no glyphs. They hang out on the side where its text ends.
    Caret caret_among_spaces(std::uint32_t offset) const {
        offset = std::clamp(offset, line_.end, std::max(line_.end, line_.spaces_end));
        const float share = offset > line_.end
                                ? static_cast<float>(offset - line_.end) /
                                      static_cast<float>(line_.spaces_end - line_.end)
                                : 0;
        const float beyond = line_.spaces_width * share;
        return caret(offset,
                     line_.right_to_left ? line_.left - beyond : line_.left + line_.width + beyond,
                     line_.right_to_left);
    }

    const TextLine& line_;
    std::uint32_t index_;
    bool is_last_;
    std::span<const PlacedGlyph> glyphs_;
};

std::span<const TextLine> filled_lines(const TextLayout& text, std::span<const TextLine> lines) {
    return lines.first(std::min(lines.size(), text.line_count));
}

/// Returns the last line whose `start` is at most `place`, or else the first.
template <class Place>
std::size_t line_at(std::span<const TextLine> lines, Place place, Place TextLine::* start) {
    const auto next = std::ranges::upper_bound(lines, place, {}, start);
    return std::max<std::size_t>(static_cast<std::size_t>(next - lines.begin()), 1) - 1;
}

}  // namespace

TextHit hit_test(const TextLayout& text, std::span<const TextLine> lines, Vec2 point) {
    lines = filled_lines(text, lines);
    if (lines.empty()) {
        return {{.height = text.line_height}};
    }
    return Line(text, lines, line_at(lines, point.y, &TextLine::top)).hit(point);
}

Caret caret_at(const TextLayout& text, std::span<const TextLine> lines, std::uint32_t offset) {
    lines = filled_lines(text, lines);
    if (lines.empty()) {
        return {.height = text.line_height};
    }
    return Line(text, lines, line_at(lines, offset, &TextLine::begin)).caret_at(offset);
}

std::size_t find_rectangles(const TextLayout& text, std::span<const TextLine> lines,
                            std::uint32_t begin, std::uint32_t end,
                            std::span<TextRectangle> rectangles) {
    lines = filled_lines(text, lines);
    std::size_t count = 0;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        bool follows_one = false;
        Line(text, lines, index).for_each_cluster([&](const Cluster& it) {
            const bool is_covered = it.begin() >= begin && it.begin() < end;
            const bool starts = is_covered && !follows_one;
            follows_one = is_covered;
            count += starts ? 1 : 0;
            if (is_covered && count <= rectangles.size()) {
                TextRectangle& last = rectangles[count - 1];
                const float left = starts ? it.left : last.left;
                last = {left, lines[index].top, it.right - left, lines[index].height};
            }
        });
    }
    return count;
}

}  // namespace kiln
