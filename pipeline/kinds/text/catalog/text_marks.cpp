#include "pipeline/kinds/text/catalog/text_marks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formats/html/entities.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/placeholders/source_placeholders.h"
#include "pipeline/kinds/text/placeholders/style_tags.h"
#include "pipeline/kinds/text/tags/markup.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

/// A tag or a placeholder.
struct Token {
    std::string_view typed;  ///< It points into the text.
    std::string name;
};

/// Collects the marks of one text. Of two that overlap, the one that was added first stays.
class Marker {
public:
    explicit Marker(std::string_view text) : text_(text) {}

    std::string_view text() const { return text_; }

    /// `part` points into the text.
    void add(std::string_view part, MarkKind kind) {
        const auto begin = static_cast<std::size_t>(part.data() - text_.data());
        const TextMark mark{begin, begin + part.size(), kind};
        const auto next = std::ranges::upper_bound(marks_, begin, {}, &TextMark::end);
        if (!part.empty() && (next == marks_.end() || next->begin >= mark.end)) {
            marks_.insert(next, mark);
        }
    }

    /// Missing glyphs that touch become one mark, so that their letters still join.
    TextMarks marks() const {
        TextMarks joined;
        for (const TextMark& it : marks_) {
            if (it.kind == MarkKind::kMissingGlyph && !joined.empty() &&
                joined.back().kind == it.kind && joined.back().end == it.begin) {
                joined.back().end = it.end;
            } else {
                joined.push_back(it);
            }
        }
        return joined;
    }

private:
    std::string_view text_;
    TextMarks marks_;
};

void add_games_placeholders(std::string_view text, const SourcePlaceholders& source,
                            const TagRules& rules, std::vector<Token>& tokens) {
    Placeholders found =
        find_values(text, syntaxes_of_text(text, source, rules.placeholders), source.dialect);
    for (const Syntax syntax : {Syntax::kBbcode, Syntax::kMarkup}) {
        if (source.syntaxes.has(syntax)) {
            find_style_tags(text, syntax, found);
        }
    }
    for (const Placeholder& it : found) {
        using enum Placeholder::Role;
        const bool is_a_word =
            it.is_tag() && !is_surely_a_tag(it) && !source.known.contains(key_of(it));
        // A choice holds wordings, which are text, and a stray sign is only that.
        if (!is_a_word && it.role != kChooser && it.role != kCase && it.role != kStray) {
            tokens.push_back({it.typed, canonical(it.name)});
        }
    }
}

std::vector<Token> find_tokens(std::string_view text, RowSpan source_rows, const TagRules& rules) {
    std::vector<Token> tokens;
    if (may_hold_tags(text)) {
        for (const auto& [typed, tag] : find_typed_tags(text, rules)) {
            tokens.push_back({typed, tag.value});
        }
    }
    if (may_hold_placeholders(text) && !source_rows.empty()) {
        add_games_placeholders(text, read_source_placeholders(source_rows, rules), rules, tokens);
    }
    return tokens;
}

/// A message spells a tag as it was typed, or by its name alone.
bool is_named_in(std::string_view message, const Token& token) {
    const auto has = [&](std::string_view it) { return message.find(it) != kNowhere; };
    return has(canonical(token.typed)) || has(fmt::format("<{}>", token.name)) ||
           has(fmt::format("<{}=", token.name)) || has(fmt::format("[{}]", token.name));
}

bool is_about_tags(Code code) {
    return code == Code::kTagMissing || code == Code::kTagUnknown || code == Code::kTagUnbalanced ||
           code == Code::kFormatIgnored || code == Code::kGlyphMissing;
}

/// Removes a character, or an entity such as `&minus;`, and returns the character.
char32_t take_typed_character(std::string_view& text) {
    constexpr std::size_t kLongestEntity = 12;
    const std::size_t end = text[0] == '&' ? text.substr(0, kLongestEntity).find(';') : kNowhere;
    const std::string decoded =
        end != kNowhere ? formats::decode_entities(text.substr(0, end + 1)) : "";
    if (std::string_view rest = decoded; count_characters(decoded) == 1) {
        text.remove_prefix(end + 1);
        return take_character(rest);
    }
    return take_character(text);
}

/// `rest` is a part of the marker's text.
void mark_missing_glyphs(const std::set<char32_t>& missing, std::string_view rest, Marker& marker) {
    while (!missing.empty() && !rest.empty()) {
        const char* start = rest.data();
        if (missing.contains(take_typed_character(rest))) {
            marker.add({start, rest.data()}, MarkKind::kMissingGlyph);
        }
    }
}

/// Removes all up to the end of the next number, and returns that with its separators.
std::string_view take_number(std::string_view& text) {
    take_while(text, [](char it) { return !is_digit(it); });
    std::string_view number =
        take_while(text, [](char it) { return is_digit(it) || it == '.' || it == ','; });
    return number.substr(0, number.find_last_not_of(".,") + 1);
}

void mark_named_numbers(std::string_view message, Marker& marker) {
    std::set<std::string_view> named;
    while (!message.empty()) {
        named.insert(take_number(message));
    }
    for (std::string_view rest = marker.text(); !rest.empty();) {
        if (const std::string_view number = take_number(rest); named.contains(number)) {
            marker.add(number, MarkKind::kFault);
        }
    }
}

/// Marks each word that the message has in quotation marks.
void mark_named_terms(std::string_view message, Marker& marker) {
    const auto is_same = [](char a, char b) {
        return a == b || (is_ascii_letter(a) && (a ^ b) == ('a' ^ 'A'));
    };
    const auto is_inside = [](char it) { return it != '"'; };
    for (take_while(message, is_inside); message.size() > 1; take_while(message, is_inside)) {
        message.remove_prefix(1);
        const auto found =
            std::ranges::search(marker.text(), take_while(message, is_inside), is_same);
        marker.add({found.begin(), found.end()}, MarkKind::kFault);
        message.remove_prefix(message.empty() ? 0 : 1);
    }
}

void mark_closing_mark(std::string_view message, Marker& marker) {
    const std::size_t start = message.find('"') + 1;
    const std::string_view mark = message.substr(start, message.find('"', start) - start);
    if (const std::size_t at = marker.text().rfind(mark); at != kNowhere) {
        marker.add(marker.text().substr(at, mark.size()), MarkKind::kFault);
    }
}

}  // namespace

TextMarks mark_tags(std::string_view text, RowSpan source_rows, const TagRules& rules) {
    Marker marker(text);
    for (const Token& token : find_tokens(text, source_rows, rules)) {
        marker.add(token.typed, MarkKind::kTag);
    }
    return marker.marks();
}

void mark_fault(const Diagnostic& fault, RowSpan source_rows, const TagRules& rules,
                Exhibit& exhibit) {
    Marker text(fault.evidence.text);
    Marker source(fault.evidence.source);
    const std::string message = is_about_tags(fault.code) ? canonical(fault.message) : "";
    for (Marker* marker : {&text, &source}) {
        for (const Token& token : find_tokens(marker->text(), source_rows, rules)) {
            // Of all tags, only a ruby's holds text that is drawn.
            if (const TagRule* rule = rules.find(token.name);
                rule != nullptr && rule->style.is_ruby && marker == &text) {
                mark_missing_glyphs(exhibit.missing, token.typed, text);
            }
            const bool is_faulty = !message.empty() && is_named_in(message, token);
            marker->add(token.typed, is_faulty ? MarkKind::kFaultyTag : MarkKind::kTag);
        }
        if (fault.code == Code::kNumberDiffers) {
            mark_named_numbers(fault.message, *marker);
        }
    }
    mark_missing_glyphs(exhibit.missing, text.text(), text);
    if (fault.code == Code::kTermDiffers) {
        mark_named_terms(fault.message, source);
    } else if (fault.code == Code::kPunctuationLost) {
        mark_closing_mark(fault.message, source);
    }
    exhibit.text_marks = text.marks();
    exhibit.source_marks = source.marks();
}

}  // namespace kiln::pipeline
