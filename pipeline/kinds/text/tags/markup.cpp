#include "pipeline/kinds/text/tags/markup.h"

#include <array>
#include <optional>
#include <utility>

#include "formats/bytes/lines.h"
#include "formats/html/entities.h"
#include "pipeline/kinds/text/tags/tag_rules.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Removes the first character if it passes the test.
template <class Test>
bool take_if(std::string_view& text, const Test& test) {
    std::string_view rest = text;
    if (rest.empty() || !test(take_character(rest))) {
        return false;
    }
    text = rest;
    return true;
}

bool take_either(std::string_view& text, char32_t plain, char32_t full_width) {
    return take_if(text, [&](char32_t it) { return it == plain || it == full_width; });
}

void skip_blanks(std::string_view& text) {
    while (take_if(text, [](char32_t it) { return it != '\n' && is_blank(it); })) {
    }
}

/// Also removes the blanks around it. Empty if no name stands there.
std::string_view take_name(std::string_view& text) {
    skip_blanks(text);
    const char* start = text.data();
    if (take_if(text, is_letter)) {
        while (take_if(text, is_name_character)) {
        }
    }
    const std::string_view name(start, text.data());
    skip_blanks(text);
    return name;
}

/// Removes all up to the next bracket or line break, and returns it without blanks and quotes.
std::string take_style_value(std::string_view& text) {
    const char* start = text.data();
    const std::u32string_view ends = U"<>＜＞\n";
    while (take_if(text, [&](char32_t it) { return ends.find(it) == std::u32string_view::npos; })) {
    }
    std::string_view value = trim(std::string_view(start, text.data()));
    // Spreadsheets curl quotes.
    for (const auto& [opening, closing] : std::initializer_list<std::array<std::string_view, 2>>{
             {"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}, {"”", "”"}}) {
        if (value.size() >= opening.size() + closing.size() && value.starts_with(opening) &&
            value.ends_with(closing)) {
            value = value.substr(opening.size(), value.size() - opening.size() - closing.size());
        }
    }
    return to_nfc_keeping_ideographs(formats::decode_entities(value));
}

/// Removes a tag from the start of `text`, if one stands there.
std::optional<Segment> take_tag(std::string_view& text, const TagRules* rules) {
    std::string_view rest = text;
    if (!take_either(rest, '<', U'＜')) {
        return std::nullopt;
    }
    skip_blanks(rest);
    const bool closes = take_either(rest, '/', U'／');
    const std::string_view name = take_name(rest);
    const std::string_view case_name = take_either(rest, ':', U'：') ? take_name(rest) : "";
    std::string value;
    if (!closes && rules != nullptr && take_either(rest, '=', U'＝')) {
        value = rules->declares_style(canonical(name)) ? take_style_value(rest) : "";
        rest = value.empty() ? "" : rest;
    }
    if (name.empty() || !take_either(rest, '>', U'＞')) {
        return std::nullopt;
    }
    text = rest;
    return Segment{.kind = closes ? Segment::Kind::kClosingTag : Segment::Kind::kTag,
                   .value = canonical(name),
                   .case_name = canonical(case_name),
                   .typed = std::string(name),
                   .style_value = std::move(value)};
}

/// Entities are decoded only now, so that `&lt;red&gt;` stays text.
void add_text(Markup& markup, std::string_view typed, const MarkupOptions& options) {
    if (!typed.empty() && options.is_literal) {
        markup.push_back({Segment::Kind::kText, std::string(typed)});
    } else if (!typed.empty()) {
        std::string text = formats::decode_entities(typed);
        formats::normalize_line_ends(text);
        markup.push_back({Segment::Kind::kText, to_nfc_keeping_ideographs(std::move(text))});
    }
}

}  // namespace

bool Segment::starts_ruby() const { return !style_value.empty() && rule->style.is_ruby; }

std::string_view Segment::name_tag() const {
    if (type == TagType::kList && rule->lists_names) {
        return rule->item_tag;
    }
    return type == TagType::kLabel ? std::string_view(value) : std::string_view();
}

Markup parse_markup(std::string_view text, const MarkupOptions& options) {
    constexpr char kFullWidthLead = "＜"[0];
    Markup markup;
    if (!may_hold_tags(text)) {
        add_text(markup, text, options);
        return markup;
    }
    const char* plain_start = text.data();
    while (!text.empty()) {
        const char* place = text.data();
        if (*place != '<' && *place != kFullWidthLead) {
            text.remove_prefix(1);
            continue;
        }
        std::optional<Segment> tag = take_tag(text, options.rules);
        if (tag && options.is_text && options.is_text(tag->value)) {
            continue;
        }
        if (tag) {
            add_text(markup, {plain_start, place}, options);
            markup.push_back(std::move(*tag));
            plain_start = text.data();
        } else {
            text.remove_prefix(1);
        }
    }
    add_text(markup, {plain_start, text.data()}, options);
    return markup;
}

std::vector<TypedTag> find_typed_tags(std::string_view text, const TagRules& rules) {
    std::vector<TypedTag> tags;
    const char* start = nullptr;
    while (!text.empty()) {
        const char* place = text.data();
        const char32_t character = take_character(text);
        if (character == '<' || character == U'＜') {
            start = place;
        } else if ((character == '>' || character == U'＞') && start != nullptr) {
            const std::string_view typed(std::exchange(start, nullptr), text.data());
            if (Markup markup = parse_markup(typed, {.rules = &rules}); markup[0].is_tag()) {
                tags.push_back({typed, std::move(markup[0])});
            }
        }
    }
    return tags;
}

bool may_hold_tags(std::string_view text) {
    return text.find('<') != std::string_view::npos || text.find("＜") != std::string_view::npos;
}

}  // namespace kiln::pipeline
