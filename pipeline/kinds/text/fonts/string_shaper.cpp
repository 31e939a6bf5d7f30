#include "pipeline/kinds/text/fonts/string_shaper.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using GlyphSpan = std::span<const Glyph>;

/// Returns the index of the first glyph at or after a character.
std::size_t first_glyph_from(const Glyphs& glyphs, std::size_t character) {
    return std::ranges::lower_bound(glyphs, character, {}, &Glyph::cluster) - glyphs.begin();
}

/// Returns whether a frame may start or end just before this glyph.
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

/// An icon without a height of its own is an em high, unless a line of the font is too low for
/// that.
IconSize size_of_icon(const IconRule& icon, const PackedFont& font, const PackedFont& first_font) {
    const PackedFont& line = font.size > first_font.size ? font : first_font;
    double height = icon.height > 0 ? std::round(icon.height * font.size) : font.size;
    if (icon.height == 0 && icon.descent < 1) {
        height = std::min(height, std::floor(line.ascent / (1 - icon.descent)));
    }
    if (icon.height == 0 && icon.descent > 0) {
        height = std::min(height, std::floor((line.line_height - line.ascent) / icon.descent));
    }
    height = std::max(height, 1.0);
    return {static_cast<float>(height), static_cast<float>(std::round(height * icon.descent))};
}

}  // namespace

std::size_t ShapedForm::glyph_count() const {
    constexpr std::size_t kGaps = 2;
    std::size_t count = glyphs.size();
    for (const ShapedRuby& ruby : rubies) {
        count += ruby.marks.size() + kGaps;
    }
    return count;
}

ShapedForm StringShaper::shape(const Markup& markup, BaseDirection direction, std::uint16_t font) {
    std::vector<std::uint16_t> fonts = styles_.fonts_of(markup, font);
    std::ranges::replace_if(fonts, [&](std::uint16_t it) { return !fonts_.is_usable(it); }, font);
    ShapedForm form{analyzer_.analyze(markup, direction, font, fonts)};
    shape_between_slots(form);
    note_missing({form.paragraph.characters, form.glyphs}, form);
    for (const Ruby& ruby : form.paragraph.rubies) {
        add_ruby(ruby, form);
    }
    write_ops(form, font);
    return form;
}

/// A ruby's base is shaped on its own, so that no ligature reaches out of it.
void StringShaper::shape_between_slots(ShapedForm& form) {
    const std::span<const Character> text = form.paragraph.characters;
    form.glyphs.reserve(text.size());
    std::span<const Ruby> rubies = form.paragraph.rubies;
    std::size_t start = 0;
    const auto shape_up_to = [&](std::size_t end) {
        for (; !rubies.empty() && rubies[0].end <= end; rubies = rubies.subspan(1)) {
            fonts_.shape(text, start, rubies[0].begin, form.glyphs);
            fonts_.shape(text, rubies[0].begin, rubies[0].end, form.glyphs);
            start = rubies[0].end;
        }
        fonts_.shape(text, start, end, form.glyphs);
    };
    for (const Slot& slot : form.paragraph.slots) {
        shape_up_to(slot.index);
        start = slot.index + 1;
        if (slot.tag->type != TagType::kLabel && slot.tag->type != TagType::kIcon) {
            std::set<char32_t>& neighbors = surroundings_[text[slot.index].font].neighbors;
            neighbors.insert(text[std::max<std::size_t>(slot.index, 1) - 1].code);
            neighbors.insert(text[std::min(start, text.size() - 1)].code);
        }
    }
    shape_up_to(text.size());
}

void StringShaper::add_ruby(const Ruby& ruby, ShapedForm& form) {
    const Paragraph reading = analyzer_.analyze({{.value = std::string(ruby.reading)}},
                                                BaseDirection::kOfFirstLetter, ruby.font);
    Glyphs glyphs;
    fonts_.shape(reading.characters, glyphs);
    note_missing({reading.characters, glyphs}, form);
    form.rubies.push_back(place_ruby(ruby, {form.paragraph.characters, form.glyphs},
                                     {reading.characters, glyphs}, fonts_));
}

void StringShaper::write_ops(ShapedForm& form, std::uint16_t font) {
    const GlyphSpan glyphs = form.glyphs;
    const std::vector<Character>& text = form.paragraph.characters;
    OpWriter writer(text, OpWriter::Start::kAtLevelZero, font, form.rubies);
    writer.reserve(glyphs.size());
    std::size_t written = 0;
    for (const Slot& slot : form.paragraph.slots) {
        if (slot.tag->type == TagType::kLabel) {
            written = write_frame(form, slot, written, writer);
            continue;
        }
        const std::size_t end = first_glyph_from(form.glyphs, slot.index);
        writer.add_glyphs(glyphs.subspan(written, end - written));
        if (slot.tag->type == TagType::kIcon) {
            const PackedFont& own = fonts_[text[slot.index].font].packed();
            writer.add_icon(slot.index, index_.tag(*slot.tag),
                            size_of_icon(slot.tag->rule->icon, own, fonts_[font].packed()));
        } else {
            writer.add_value(slot.index, index_.tag(*slot.tag));
        }
        written = end;
    }
    writer.add_glyphs(glyphs.subspan(written));
    form.ops = writer.finish();
}

/// Writes from the glyph `first` to the end of the slot's frame, and gives that end.
std::size_t StringShaper::write_frame(const ShapedForm& form, const Slot& slot, std::size_t first,
                                      OpWriter& writer) {
    const GlyphSpan glyphs = form.glyphs;
    const std::vector<Character>& text = form.paragraph.characters;
    const std::size_t piece_end =
        &slot == &form.paragraph.slots.back() ? text.size() : (&slot)[1].index;
    const std::size_t middle = first_glyph_from(form.glyphs, slot.index);
    const std::size_t last = first_glyph_from(form.glyphs, piece_end);

    const auto is_free = [&](std::size_t it) {
        return !form.paragraph.has_ruby_at(glyphs[it].cluster);
    };
    std::size_t begin = middle;
    while (begin > first && is_free(begin - 1) && (begin == middle || !is_word_edge(form, begin))) {
        --begin;
    }
    std::size_t end = middle;
    while (end < last && is_free(end) && (end == middle || !is_word_edge(form, end))) {
        ++end;
    }
    const std::uint16_t font = text[slot.index].font;
    std::vector<const Frame*>& frames = surroundings_[font].frames;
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
        frames.size());
    if (is_new) {
        frames.push_back(&frame->first);
    }
    OpWriter inner(text, OpWriter::Start::kAtAnyLevel, font);
    inner.add_glyphs(before);
    inner.add_value(slot.index, index_.tag(*slot.tag));
    inner.add_glyphs(after);
    writer.add_glyphs(glyphs.subspan(first, begin - first));
    writer.add_frame(slot.index, index_.tag(*slot.tag), frame->second, inner.finish());
    return end;
}

/// Returns whether two texts are shaped differently when they touch. It tries only the few
/// characters at the seam, which many names and frames have in common.
bool StringShaper::change_each_other(std::span<const Character> left,
                                     std::span<const Character> right) {
    if (left.empty() || right.empty()) {
        return false;
    }
    const std::size_t reach = std::max(left.back().code, right[0].code) >= kFirstCjk ? 1 : 3;
    left = left.last(std::min(left.size(), reach));
    right = right.first(std::min(right.size(), reach));
    std::vector<Character> both(left.begin(), left.end());
    both.insert(both.end(), right.begin(), right.end());
    std::u32string key{static_cast<char32_t>(left.size())};
    for (const Character& character : both) {
        key += static_cast<char32_t>(character.code * 2 + character.level % 2);
        key += static_cast<char32_t>(character.font);
    }
    const auto [known, is_new] = seams_.try_emplace(key);
    if (is_new) {
        Glyphs together;
        Glyphs apart;
        fonts_.shape(both, together);
        fonts_.shape(left, apart);
        fonts_.shape(right, apart);
        known->second = shapes_of(together) != shapes_of(apart);
    }
    return known->second;
}

void StringShaper::join(std::uint16_t font, std::uint32_t frame, std::uint32_t name,
                        const ShapedForm& shaped) {
    Surroundings& around = surroundings_[font];
    const Frame& words = *around.frames[frame];
    const std::vector<Character>& letters = shaped.paragraph.characters;
    if (!shaped.paragraph.slots.empty() || !shaped.rubies.empty() || letters.empty() ||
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
    fonts_.shape(text, glyphs);
    std::vector<std::uint32_t> apart = words.shapes_before;
    std::ranges::copy(shapes_of(shaped.glyphs), std::back_inserter(apart));
    std::ranges::copy(words.shapes_after, std::back_inserter(apart));
    if (shapes_of(glyphs) == apart) {
        return;
    }
    const std::size_t begin = first_glyph_from(glyphs, words.before.size());
    const std::size_t end = first_glyph_from(glyphs, name_end);
    OpWriter writer(text, OpWriter::Start::kAtAnyLevel, font);
    writer.add_glyphs(GlyphSpan(glyphs).first(begin));
    writer.add_value_edge(words.slot.level);
    writer.add_glyphs(GlyphSpan(glyphs).subspan(begin, end - begin));
    writer.add_value_edge(words.slot.level);
    writer.add_glyphs(GlyphSpan(glyphs).subspan(end));
    fonts_[font].packed().joined.push_back({frame, name, writer.finish()});
    around.most_added_glyphs =
        std::max(around.most_added_glyphs, glyphs.size() - std::min(glyphs.size(), apart.size()));
}

void StringShaper::note_missing(ShapedText shaped, ShapedForm& form) {
    const std::span<const Character> text = shaped.characters;
    for (const Glyph& glyph : shaped.glyphs) {
        if (!glyph.is_missing) {
            continue;
        }
        // Of a letter and its marks, name the one that no face has.
        std::size_t culprit = glyph.cluster;
        const std::uint16_t font = text[culprit].font;
        while (fonts_[font].has(text[culprit].code) && culprit + 1 < text.size() &&
               fonts_[font].traits(text[culprit + 1].code).is_attached) {
            ++culprit;
        }
        form.missing[font].insert(text[culprit].code);
    }
}

}  // namespace kiln::pipeline
