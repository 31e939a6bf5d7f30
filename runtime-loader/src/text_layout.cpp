#include "kiln/text_layout.h"

#include <algorithm>

#include "filling.h"
#include "glyph_op_reader.h"
#include "line_breaker.h"
#include "line_extent.h"
#include "shrinking.h"

namespace kiln {
namespace {

/// Gives glyphs in reading order the styles of the text that they came from.
class StyleMarker final : public Sink {
public:
    explicit StyleMarker(std::span<PlacedGlyph> glyphs) : rest_(glyphs) {}

    void add_text(std::string_view text) override {
        const std::size_t start = offset_;
        offset_ += text.size();
        const Style style = open_.top({});
        if (style.span == kNoSpan) {
            return;
        }
        while (!rest_.empty() && rest_.front().offset < start) {
            rest_ = rest_.subspan(1);
        }
        for (; !rest_.empty() && rest_.front().offset < offset_; rest_ = rest_.subspan(1)) {
            rest_.front().style = style.id;
            rest_.front().alignment = style.alignment;
            rest_.front().span = style.span;
        }
    }

    void start_style(const Tag& style, std::string_view /*value*/) override {
        const bool aligns = style.alignment != Alignment::kNone;
        open_.push({style.id, aligns ? style.alignment : open_.top({}).alignment, span_count_++});
    }

    void end_style() override { open_.pop(); }

private:
    struct Style {
        TagId id;
        Alignment alignment = Alignment::kNone;
        std::uint32_t span = kNoSpan;
    };

    std::span<PlacedGlyph> rest_;
    std::size_t offset_ = 0;
    std::uint32_t span_count_ = 0;
    StyleStack<Style> open_;
};

/// UAX #9, L2: from the highest level down to the lowest odd one, each run is reversed.
void reorder(std::span<PlacedGlyph> line) {
    const auto is_odd = [](const PlacedGlyph& glyph) { return glyph.level % 2 != 0; };
    if (std::none_of(line.begin(), line.end(), is_odd)) {
        return;
    }
    int highest = 0;
    for (const PlacedGlyph& glyph : line) {
        highest = std::max<int>(highest, glyph.level);
    }
    for (int level = highest; level > 0; --level) {
        const auto is_in_run = [&](const PlacedGlyph& glyph) { return glyph.level >= level; };
        for (auto end = line.begin(); end != line.end();) {
            const auto first = std::find_if(end, line.end(), is_in_run);
            end = std::find_if_not(first, line.end(), is_in_run);
            std::reverse(first, end);
        }
    }
}

/// Returns how much of a line's spare room lies to its left.
float share_on_the_left(Alignment alignment, bool right_to_left) {
    switch (alignment) {
        case Alignment::kLeft: return 0;
        case Alignment::kCenter: return 0.5F;
        case Alignment::kRight: return 1;
        case Alignment::kEnd: return right_to_left ? 0.0F : 1.0F;
        default: return right_to_left ? 1.0F : 0.0F;
    }
}

/// Tells placed glyphs what kind of image they have.
void mark_images(const StringTable& table, std::span<PlacedGlyph> glyphs) {
    for (auto glyph = glyphs.begin(); glyph != glyphs.end();) {
        const std::uint16_t index = glyph->font;
        const Font font = table.font(index);
        for (; glyph != glyphs.end() && glyph->font == index; ++glyph) {
            if (!glyph->is_icon()) {
                glyph->scale *= font.image_scale();
                glyph->is_color = font.is_color(glyph->image);
                glyph->spread = glyph->is_color ? std::uint8_t{0} : font.spread();
            }
        }
    }
}

struct Frame {
    const StringTable& table;
    const Font& font;
    float width;
    Alignment alignment;
    bool right_to_left;
    std::span<TextLine> lines;
};

/// An empty line is as high as the font of its line break.
LineExtent extent_of_line(const BrokenLine& line, std::span<const PlacedGlyph> rest,
                          const Frame& frame, bool is_mixed) {
    return is_mixed ? extent_of(rest.first(line.shown > 0 ? line.shown : line.count), frame.font,
                                frame.table)
                    : extent_of(frame.font);
}

/// Returns whether a run would fit a box at this size, without placing it.
bool fits_at(int percent, const GlyphRun& run, const Frame& frame, const TextLayout& box) {
    const float scale = scale_of(percent);
    std::size_t lines_left = lines_at(box.box_lines, percent);
    float height = 0;
    for (std::span<const PlacedGlyph> rest = run.glyphs(); !rest.empty(); --lines_left) {
        const BrokenLine line = break_line(rest, frame.width / scale);
        if (line.splits_word || lines_left == 0) {
            return false;
        }
        const LineExtent extent = extent_of_line(line, rest, frame, run.is_mixed());
        height += extent.ascent + extent.descent;
        rest = rest.subspan(line.count);
    }
    return height_at(height, scale) <= box.box_height;
}

/// Widens the frame, and sets the scale that takes the text back to the size of its box.
void shrink_to_fit(int least_percent, const GlyphRun& run, Frame& frame, TextLayout& layout) {
    const int percent = largest_fitting_percent(
        least_percent, [&](int it) { return fits_at(it, run, frame, layout); });
    layout.scale = scale_of(percent);
    layout.box_lines = lines_at(layout.box_lines, percent);
    frame.width /= layout.scale;
}

/// Turns glyphs in reading order into placed ones, within the same array.
class LinePlacer {
public:
    LinePlacer(const Frame& frame, const GlyphRun& run, TextLayout& layout)
        : frame_(frame),
          glyphs_(run.glyphs()),
          text_size_(run.text_size()),
          is_mixed_(run.is_mixed()),
          layout_(layout) {}

    void place_all() {
        bool is_within_word = false;

        for (std::span<PlacedGlyph> rest = glyphs_; !rest.empty();) {
            const BrokenLine line = break_line(rest, frame_.width);
            if (line.splits_word && !is_within_word) {
                layout_.widest_split_word =
                    std::max({layout_.widest_split_word, line.width, first_word_width(rest)});
            }
            place(line, rest);
            rest = rest.subspan(line.count);
            is_within_word = line.splits_word && !rest.empty() && !rest.front().may_start_line;
        }
        layout_.glyphs = glyphs_.first(placed_);
    }

private:
    void place(const BrokenLine& line, std::span<PlacedGlyph> rest) {
        const std::span<PlacedGlyph> shown = rest.first(line.shown);
        const std::uint32_t end = line.shown < rest.size() ? rest[line.shown].offset : text_size_;
        const float left = (frame_.width - line.width) *
                           share_on_the_left(alignment_of(shown), frame_.right_to_left);
        const LineExtent extent = extent_of_line(line, rest, frame_, is_mixed_);
        const float baseline = layout_.height + extent.ascent;
        if (layout_.line_count < frame_.lines.size()) {
            frame_.lines[layout_.line_count] = {.begin = rest.front().offset,
                                                .end = end,
                                                .left = left,
                                                .width = line.width,
                                                .hyphenated = line.hyphenated,
                                                .top = layout_.height,
                                                .baseline = baseline,
                                                .height = extent.ascent + extent.descent,
                                                .right_to_left = frame_.right_to_left};
            note_spaces(line, rest, frame_.lines[layout_.line_count]);
        }
        if (line.hyphenated) {
            shown.back().role = GlyphRole::kPlain;
        }
        reorder(shown);
        move_to(left, baseline, shown);
        layout_.height = baseline + extent.descent;
        layout_.widest_line = std::max(layout_.widest_line, line.width);
        ++layout_.line_count;
    }

    void note_spaces(const BrokenLine& line, std::span<const PlacedGlyph> rest,
                     TextLine& noted) const {
        std::size_t end = line.shown;
        for (; end < line.count && rest[end].role != GlyphRole::kLineEnd; ++end) {
            noted.spaces_width += rest[end].role == GlyphRole::kSpace ? rest[end].advance : 0;
        }
        noted.spaces_end = end < rest.size() ? rest[end].offset : text_size_;
    }

    Alignment alignment_of(std::span<const PlacedGlyph> line) const {
        const auto aligns = [](const PlacedGlyph& it) { return it.alignment != Alignment::kNone; };
        const auto found = std::find_if(line.begin(), line.end(), aligns);
        return found != line.end() ? found->alignment : frame_.alignment;
    }

    void move_to(float pen, float baseline, std::span<const PlacedGlyph> line) {
        const auto number = static_cast<std::uint32_t>(layout_.line_count);
        PlacedGlyph* placed = glyphs_.data() + placed_;
        for (const PlacedGlyph& glyph : line) {
            if (glyph.role == GlyphRole::kPlain || glyph.role == GlyphRole::kSpace ||
                glyph.role == GlyphRole::kRuby) {
                if (placed != &glyph) {
                    *placed = glyph;
                }
                placed->x += pen;
                placed->y += baseline;
                placed->line = number;
                pen += placed->advance;
                ++placed;
            }
        }
        placed_ = static_cast<std::size_t>(placed - glyphs_.data());
    }

    const Frame& frame_;
    std::span<PlacedGlyph> glyphs_;
    std::uint32_t text_size_;
    bool is_mixed_;
    TextLayout& layout_;
    std::size_t placed_ = 0;
};

}  // namespace

TextLayout lay_out(const StringTable& table, LabelId label, std::span<PlacedGlyph> glyphs,
                   Arguments arguments, const LayoutOptions& options) {
    const Result<Message> message = table.find_message(label);
    const std::uint16_t box_index = options.box == BoxId()
                                        ? message->details.box
                                        : table.find_box(label, *message, options.box);
    if (!message || box_index == layout::kNoBox) {
        return {.error = message ? Error::kNoBox : message.error()};
    }
    const layout::BoxRecord box = table.box(box_index);

    Filling filling(table, arguments);
    const ChosenForm chosen = filling.choose_form(*message);
    GlyphRun run(table, box.font, glyphs);
    const Font font = run.font();
    GlyphOpReader(table, filling, options.shaper, run).add_string(chosen.form);
    if (filling.may_have_styles()) {
        StyleMarker styles(run.glyphs());
        filling.write(chosen.form, Place::kOuter, styles);
    }

    Frame frame{
        .table = table,
        .font = font,
        .width = options.width > 0 ? options.width : box.width,
        .alignment = options.alignment != Alignment::kNone ? options.alignment : box.alignment,
        .right_to_left = message->details.right_to_left != 0,
        .lines = options.lines};
    TextLayout result{
        .line_height = font.line_height(),
        .box_width = frame.width,
        .box_lines = box.lines,
        .needed = run.needed(),
        .form = chosen.index,
        .error = run.needed() > glyphs.size() ? Error::kBufferTooSmall : filling.error(),
        .box_height = static_cast<float>(box.lines) * font.line_height()};
    if (const int least = table.least_percent(box_index);
        least < kFullPercent && !options.keeps_size) {
        shrink_to_fit(least, run, frame, result);
    }
    LinePlacer(frame, run, result).place_all();
    if (result.scale < 1) {
        apply_scale(result, glyphs, options.lines);
    }
    if (table.has_font_details()) {
        mark_images(table, glyphs.first(result.glyphs.size()));
    }
    return result;
}

}  // namespace kiln
