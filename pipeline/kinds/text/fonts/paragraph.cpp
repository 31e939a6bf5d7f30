#include "pipeline/kinds/text/fonts/paragraph.h"

#include <unicode/brkiter.h>
#include <unicode/ubidi.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/values/number_stand_in.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// This character stands for a value. It is neutral in direction, as an isolate is to the text
/// around it.
constexpr char16_t kObjectMark = 0xfffc;

/// Nothing below Hebrew runs from right to left, or steers the direction.
constexpr char32_t kFirstRightToLeft = 0x590;

int break_class(char32_t character) {
    return u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_LINE_BREAK);
}

bool is_hangul(char32_t character) { return character >= U'가' && character <= U'힣'; }

/// ICU finds the words of Thai and its kin in a dictionary, which cannot see a value's edge.
bool is_unspaced_letter(char32_t character) {
    return break_class(character) == U_LB_COMPLEX_CONTEXT && is_letter(character);
}

std::size_t utf16_size(const Character& character) { return character.code > 0xffff ? 2 : 1; }

void adjust_breaks_at_values(Paragraph& paragraph) {
    std::vector<Character>& text = paragraph.characters;
    for (const Slot& slot : paragraph.slots) {
        if (slot.index > 0 && break_class(text[slot.index - 1].code) == U_LB_COMPLEX_CONTEXT) {
            text[slot.index].may_start_line = true;
        }
        if (slot.index + 1 < text.size()) {
            Character& next = text[slot.index + 1];
            // A Korean particle or counter stays with its word.
            next.may_start_line =
                is_unspaced_letter(next.code) || (next.may_start_line && !is_hangul(next.code));
        }
    }
}

void keep_korean_words(std::vector<Character>& text) {
    for (std::size_t index = 1; index < text.size(); ++index) {
        const char32_t before = text[index - 1].code;
        const char32_t after = text[index].code;
        if ((is_hangul(before) || is_hangul(after)) && !is_blank(before)) {
            text[index].may_start_line = false;
        }
    }
}

/// Returns the number of characters in the style that a text starts with. It is 0 if the style
/// holds a value or another ruby, which the check of the tags reports.
std::size_t size_of_base(std::span<const Segment> text) {
    std::size_t size = 0;
    int depth = 1;
    for (auto it = text.begin() + 1; depth > 0 && it != text.end(); ++it) {
        if (it->is_value() || it->starts_ruby()) {
            return 0;
        }
        size += it->is_tag() ? 0 : count_characters(it->value);
        depth += it->kind == Segment::Kind::kTag ? 1 : 0;
        depth -= it->kind == Segment::Kind::kClosingTag ? 1 : 0;
    }
    return size;
}

/// Adds the segment that `text` starts with.
void add_segment(std::span<const Segment> text, std::uint16_t font, Paragraph& paragraph) {
    const Segment& segment = text.front();
    std::vector<Character>& characters = paragraph.characters;
    if (segment.is_value()) {
        // A value breaks as a word or a number does.
        paragraph.slots.push_back({characters.size(), &segment});
        characters.push_back(
            {.code = segment.type == TagType::kNumber ? U'0' : U'X', .font = font});
    } else if (!segment.is_tag()) {
        characters.reserve(characters.size() + segment.value.size());
        for (std::string_view rest = segment.value; !rest.empty();) {
            characters.push_back({.code = take_character(rest), .font = font});
        }
    } else if (const std::size_t size = segment.starts_ruby() ? size_of_base(text) : 0; size > 0) {
        paragraph.rubies.push_back(
            {characters.size(), characters.size() + size, segment.style_value, font});
    }
}

void keep_rubies_whole(Paragraph& paragraph) {
    for (const Ruby& ruby : paragraph.rubies) {
        for (std::size_t index = ruby.begin + 1; index < ruby.end; ++index) {
            paragraph.characters[index].may_start_line = false;
        }
    }
}

}  // namespace

bool Paragraph::has_ruby_at(std::size_t index) const {
    const auto ruby = std::ranges::upper_bound(rubies, index, {}, &Ruby::end);
    return ruby != rubies.end() && ruby->begin <= index;
}

struct ParagraphAnalyzer::Icu {
    std::unique_ptr<icu::BreakIterator> lines;
    icu::LocalUBiDiPointer bidi{ubidi_open()};
    std::u16string text;

    void set_text(const Paragraph& paragraph) {
        text.clear();
        for (const Character& it : paragraph.characters) {
            if (utf16_size(it) == 1) {
                text += static_cast<char16_t>(it.code);
            } else {
                text += {U16_LEAD(it.code), U16_TRAIL(it.code)};
            }
        }
    }
};

ParagraphAnalyzer::ParagraphAnalyzer(const std::string& language, bool keeps_words, char32_t digit)
    : icu_(std::make_unique<Icu>()), keeps_words_(keeps_words), digit_(digit) {
    UErrorCode status = U_ZERO_ERROR;
    icu::Locale locale = icu_locale(language);
    // Otherwise a Japanese line may start with a small kana or a long-vowel mark.
    locale.setKeywordValue("lb", "strict", status);
    icu_->lines.reset(icu::BreakIterator::createLineInstance(locale, status));
    check_icu(status);
}

ParagraphAnalyzer::~ParagraphAnalyzer() = default;

Paragraph ParagraphAnalyzer::analyze(const Markup& markup, BaseDirection direction,
                                     std::uint16_t first_font,
                                     std::span<const std::uint16_t> fonts) {
    Paragraph paragraph;
    for (std::size_t index = 0; index < markup.size(); ++index) {
        add_segment(std::span(markup).subspan(index), fonts.empty() ? first_font : fonts[index],
                    paragraph);
    }
    find_breaks(paragraph);
    keep_rubies_whole(paragraph);
    for (const Slot& slot : paragraph.slots) {
        // A number stays a digit, so that "<done>/<all>" and "<share>%" read as they would if
        // typed.
        if (slot.tag->type != TagType::kNumber) {
            paragraph.characters[slot.index].code = kObjectMark;
        } else if (slot.tag->format.radix == Radix::kDecimal) {
            paragraph.characters[slot.index].code = digit_;
        }
    }
    if (has_stand_ins(paragraph)) {
        Paragraph spelled_out = with_stand_ins(paragraph);
        find_levels(spelled_out, direction);
        copy_levels(spelled_out, paragraph);
    } else {
        find_levels(paragraph, direction);
    }
    return paragraph;
}

void ParagraphAnalyzer::find_breaks(Paragraph& paragraph) {
    icu_->set_text(paragraph);
    const icu::UnicodeString text(0, icu_->text.data(), static_cast<int>(icu_->text.size()));
    icu_->lines->setText(text);
    std::size_t offset = 0;
    std::size_t next_break = icu_->lines->next();
    for (Character& character : paragraph.characters) {
        if (offset == next_break) {
            character.may_start_line = true;
            next_break = icu_->lines->next();
        }
        offset += utf16_size(character);
    }
    adjust_breaks_at_values(paragraph);
    if (keeps_words_) {
        keep_korean_words(paragraph.characters);
    }
}

void ParagraphAnalyzer::find_levels(Paragraph& paragraph, BaseDirection direction) {
    const auto is_plain = [](const Character& it) {
        return it.code < kFirstRightToLeft || it.code == kObjectMark;
    };
    if (paragraph.characters.empty() || (direction != BaseDirection::kRightToLeft &&
                                         std::ranges::all_of(paragraph.characters, is_plain))) {
        return;
    }
    icu_->set_text(paragraph);
    const UBiDiLevel given = direction == BaseDirection::kRightToLeft ? 1 : 0;
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setPara(icu_->bidi.getAlias(), icu_->text.data(), static_cast<int>(icu_->text.size()),
                  direction == BaseDirection::kOfFirstLetter ? UBIDI_DEFAULT_LTR : given, nullptr,
                  &status);
    const UBiDiLevel* level = ubidi_getLevels(icu_->bidi.getAlias(), &status);
    check_icu(status);
    for (Character& character : paragraph.characters) {
        character.level = *level;
        level += utf16_size(character);
    }
}

}  // namespace kiln::pipeline
