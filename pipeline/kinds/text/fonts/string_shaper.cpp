#include "pipeline/kinds/text/fonts/string_shaper.h"

#include <algorithm>
#include <utility>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using layout::GlyphOp;
using GlyphSpan = std::span<const Glyph>;

/// The index of the first glyph at or after a character.
std::size_t first_glyph_from(const Glyphs& glyphs, std::size_t character) {
    return std::ranges::lower_bound(glyphs, character, {}, &Glyph::cluster) - glyphs.begin();
}

/// Whether a frame may start or end just before this glyph.
bool is_word_edge(const ShapedForm& form, std::size_t glyph) {
    const Glyph& next = form.glyphs[glyph];
    const std::vector<Character>& text = form.paragraph.characters;
    const bool parts_words = text[next.cluster].may_start_line ||
                             is_blank(text[next.cluster].code) ||
                             is_blank(text[next.cluster - 1].code);
    return parts_words && !next.depends_on_previous &&
           form.glyphs[glyph - 1].cluster != next.cluster;
}

std::vector<std::uint32_t> shapes_of(GlyphSpan glyphs) {
    std::vector<std::uint32_t> shapes;
    std::ranges::transform(glyphs, std::back_inserter(shapes), &Glyph::shape);
    return shapes;
}

}  // namespace

class StringShaper::Writer {
public:
    /// Ops that may stand in for others, or follow them, cannot count on the level before.
    enum class Start { kAtLevelZero, kAtAnyLevel };

    Writer(std::span<const Character> text, Start start)
        : text_(text), level_(start == Start::kAtLevelZero ? 0 : -1) {}

    void add_glyphs(GlyphSpan glyphs) {
        for (const Glyph& glyph : glyphs) {
            if (std::exchange(cluster_, glyph.cluster) != glyph.cluster) {
                start_at(text_[glyph.cluster]);
            }
            append_shape(ops, glyph.shape);
        }
    }

    void add_value(std::size_t character, std::uint16_t tag) {
        start_at(text_[character]);
        append_op(ops, GlyphOp::kValue, {tag});
    }

    void add_value_edge(std::uint8_t level) {
        set_level(level);
        append_op(ops, GlyphOp::kValueEdge);
    }

    void add_frame(std::uint16_t tag, std::uint32_t frame, const GlyphOps& inner) {
        append_op(ops, GlyphOp::kFrame, {tag, frame, inner.size()});
        ops.insert(ops.end(), inner.begin(), inner.end());
        level_ = -1;
    }

    GlyphOps ops;

private:
    void start_at(const Character& character) {
        set_level(character.level);
        if (character.may_start_line) {
            append_op(ops, GlyphOp::kBreak);
        }
    }

    void set_level(std::uint8_t level) {
        if (std::exchange(level_, level) != level) {
            append_op(ops, GlyphOp::kLevel, {level});
        }
    }

    std::span<const Character> text_;
    int level_;
    std::size_t cluster_ = SIZE_MAX;
};

ShapedForm StringShaper::shape(const Markup& markup, BaseDirection direction) {
    ShapedForm form{analyzer_.analyse(markup, direction)};
    const std::span<const Character> text = form.paragraph.characters;
    form.glyphs.reserve(text.size());
    std::size_t start = 0;
    for (const Slot& slot : form.paragraph.slots) {
        font_.shape(text.subspan(start, slot.index - start), start, form.glyphs);
        start = slot.index + 1;
        if (slot.tag->type != TagType::kLabel) {
            neighbors_.insert(text[std::max<std::size_t>(slot.index, 1) - 1].code);
            neighbors_.insert(text[std::min(start, text.size() - 1)].code);
        }
    }
    font_.shape(text.subspan(start), start, form.glyphs);
    write_steps(form);
    note_missing(form);
    return form;
}

void StringShaper::write_steps(ShapedForm& form) {
    const GlyphSpan glyphs = form.glyphs;
    Writer writer(form.paragraph.characters, Writer::Start::kAtLevelZero);
    writer.ops.reserve(glyphs.size() * 2);
    std::size_t written = 0;
    for (const Slot& slot : form.paragraph.slots) {
        if (slot.tag->type == TagType::kLabel) {
            written = write_frame(form, slot, written, writer);
            continue;
        }
        const std::size_t end = first_glyph_from(form.glyphs, slot.index);
        writer.add_glyphs(glyphs.subspan(written, end - written));
        writer.add_value(slot.index, index_.tag(*slot.tag));
        written = end;
    }
    writer.add_glyphs(glyphs.subspan(written));
    form.ops = std::move(writer.ops);
}

/// Writes from the glyph `first` to the end of the slot's frame, and gives that end.
std::size_t StringShaper::write_frame(const ShapedForm& form, const Slot& slot, std::size_t first,
                                      Writer& writer) {
    const GlyphSpan glyphs = form.glyphs;
    const std::vector<Character>& text = form.paragraph.characters;
    const std::size_t piece_end =
        &slot == &form.paragraph.slots.back() ? text.size() : (&slot)[1].index;
    const std::size_t middle = first_glyph_from(form.glyphs, slot.index);
    const std::size_t last = first_glyph_from(form.glyphs, piece_end);

    std::size_t begin = middle - (middle > first ? 1 : 0);
    while (begin > first && !is_word_edge(form, begin)) {
        --begin;
    }
    std::size_t end = middle + (middle < last ? 1 : 0);
    while (end < last && !is_word_edge(form, end)) {
        ++end;
    }
    const GlyphSpan before = glyphs.subspan(begin, middle - begin);
    const GlyphSpan after = glyphs.subspan(middle, end - middle);
    const Character* const at = text.data();
    const auto [frame, is_new] = frame_numbers_.try_emplace(
        {.before = {at + (before.empty() ? slot.index : before[0].cluster), at + slot.index},
         .slot = text[slot.index],
         .after = {at + slot.index + 1, at + (end < last ? glyphs[end].cluster : piece_end)},
         .shapes_before = shapes_of(before),
         .shapes_after = shapes_of(after),
         .tag = slot.tag->value,
         .case_name = slot.tag->case_name},
        frames_.size());
    if (is_new) {
        frames_.push_back(&frame->first);
    }
    Writer inner(text, Writer::Start::kAtAnyLevel);
    inner.add_glyphs(before);
    inner.add_value(slot.index, index_.tag(*slot.tag));
    inner.add_glyphs(after);
    writer.add_glyphs(glyphs.subspan(first, begin - first));
    writer.add_frame(index_.tag(*slot.tag), frame->second, inner.ops);
    return end;
}

/// Tries only the few characters at the seam, which many names and frames have in common.
bool StringShaper::change_each_other(std::span<const Character> left,
                                     std::span<const Character> right) {
    if (left.empty() || right.empty()) {
        return false;
    }
    constexpr char32_t kFirstSquare = 0x2e80;  // Chinese, Japanese and Korean are only kerned.
    const std::size_t reach = std::max(left.back().code, right[0].code) >= kFirstSquare ? 1 : 3;
    left = left.last(std::min(left.size(), reach));
    right = right.first(std::min(right.size(), reach));
    std::vector<Character> both(left.begin(), left.end());
    both.insert(both.end(), right.begin(), right.end());
    std::u32string key{static_cast<char32_t>(left.size())};
    for (const Character& character : both) {
        key += static_cast<char32_t>(character.code * 2 + character.level % 2);
    }
    const auto [known, is_new] = seams_.try_emplace(key);
    if (is_new) {
        Glyphs together;
        Glyphs apart;
        font_.shape(both, 0, together);
        font_.shape(left, 0, apart);
        font_.shape(right, 0, apart);
        known->second = shapes_of(together) != shapes_of(apart);
    }
    return known->second;
}

void StringShaper::join(std::uint32_t frame, std::uint32_t name, const ShapedForm& shaped) {
    const Frame& words = *frames_[frame];
    const std::vector<Character>& letters = shaped.paragraph.characters;
    if (!shaped.paragraph.slots.empty() || letters.empty() ||
        (!change_each_other(words.before, letters) && !change_each_other(letters, words.after))) {
        return;
    }
    std::vector<Character> text = words.before;
    for (Character character : shaped.paragraph.characters) {
        character.level += isolate_level(words.slot.level);
        text.push_back(character);
    }
    text[words.before.size()].may_start_line = words.slot.may_start_line;
    const std::size_t name_end = text.size();
    text.insert(text.end(), words.after.begin(), words.after.end());

    Glyphs glyphs;
    font_.shape(text, 0, glyphs);
    std::vector<std::uint32_t> apart = words.shapes_before;
    std::ranges::copy(shapes_of(shaped.glyphs), std::back_inserter(apart));
    std::ranges::copy(words.shapes_after, std::back_inserter(apart));
    if (shapes_of(glyphs) == apart) {
        return;
    }
    const std::size_t begin = first_glyph_from(glyphs, words.before.size());
    const std::size_t end = first_glyph_from(glyphs, name_end);
    Writer writer(text, Writer::Start::kAtAnyLevel);
    writer.add_glyphs(GlyphSpan(glyphs).first(begin));
    writer.add_value_edge(words.slot.level);
    writer.add_glyphs(GlyphSpan(glyphs).subspan(begin, end - begin));
    writer.add_value_edge(words.slot.level);
    writer.add_glyphs(GlyphSpan(glyphs).subspan(end));
    font_.packed().joined.push_back({frame, name, std::move(writer.ops)});
    most_added_glyphs_ =
        std::max(most_added_glyphs_, glyphs.size() - std::min(glyphs.size(), apart.size()));
}

void StringShaper::note_missing(ShapedForm& form) const {
    const std::vector<Character>& text = form.paragraph.characters;
    for (const Glyph& glyph : form.glyphs) {
        if (!glyph.is_missing) {
            continue;
        }
        // Of a letter and its marks, name the one that no face has.
        std::size_t culprit = glyph.cluster;
        while (font_.has(text[culprit].code) && culprit + 1 < text.size() &&
               font_.traits(text[culprit + 1].code).is_attached) {
            ++culprit;
        }
        form.missing.insert(text[culprit].code);
    }
}

}  // namespace kiln::pipeline
