#include "pipeline/kinds/text/sheets/headings.h"

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLongestHeading = 64;

/// By their names without spaces and punctuation.
const std::map<std::string, Heading>& named_headings() {
    static const std::map<std::string, Heading> kHeadings{{"label", {Role::kLabel, "", 0}},
                                                          {"key", {Role::kLabel, "", 1}},
                                                          {"stringid", {Role::kLabel, "", 2}},
                                                          {"id", {Role::kLabel, "", 3}},
                                                          {"text", {Role::kText}},
                                                          {"translation", {Role::kText}},
                                                          {"source", {Role::kSource}},
                                                          {"sourcetext", {Role::kSource}},
                                                          {"earliersource", {Role::kEarlierSource}},
                                                          {"gender", {Role::kGender}},
                                                          {"status", {Role::kStatus}},
                                                          {"notes", {Role::kNotes}},
                                                          {"note", {Role::kNotes}},
                                                          {"comment", {Role::kNotes}},
                                                          {"comments", {Role::kNotes}},
                                                          {"ownnotes", {Role::kOwnNotes}},
                                                          {"box", {Role::kBox}},
                                                          {"maxchars", {Role::kMaxChars}},
                                                          {"maxcharacters", {Role::kMaxChars}},
                                                          {"maxlength", {Role::kMaxChars}},
                                                          {"maxbytes", {Role::kMaxBytes}}};
    return kHeadings;
}

std::string bare(std::string_view text) {
    std::string letters;
    for (std::string_view rest = text; !rest.empty();) {
        const char* start = rest.data();
        const char32_t character = take_character(rest);
        if (!is_blank(character) &&
            std::u32string_view(U"-_.:*").find(character) == std::u32string_view::npos) {
            letters.append(start, rest.data());
        }
    }
    return canonical(letters);
}

Heading read_plain(std::string_view text) {
    const std::string name = bare(text);
    if (const auto named = named_headings().find(name); named != named_headings().end()) {
        return named->second;
    }
    std::optional<std::string> language = parse_language(text);
    language = language && !is_mostly_a_word(*language) ? language : language_named(name);
    return language ? Heading{Role::kText, *language} : Heading();
}

}  // namespace

bool is_mostly_a_word(std::string_view language) {
    static const std::set<std::string_view> kWords{"an", "as", "or", "os", "ss", "to", "vo"};
    return kWords.contains(language);
}

Heading read_heading(std::string_view typed) {
    const std::string plain = typed.size() <= kLongestHeading ? to_nfkc(typed) : "";
    const std::string_view text = trim(plain);
    const std::size_t bracket = text.find_first_of("([");
    if (bracket == std::string_view::npos || (!text.ends_with(')') && !text.ends_with(']'))) {
        return read_plain(text);
    }
    Heading heading = read_plain(text.substr(0, bracket));
    const Heading inner = read_plain(text.substr(bracket + 1, text.size() - bracket - 2));
    const bool agrees = heading.language.empty() || is_within(inner.language, heading.language);
    if (heading.role == Role::kText && (inner.language.empty() || !agrees)) {
        return {Role::kUnclearLanguage};
    }
    heading.language = inner.language;
    return heading;
}

bool are_string_headings(std::span<const std::string> fields) {
    const auto has = [&](Role role) {
        return std::ranges::any_of(fields,
                                   [&](const auto& it) { return read_heading(it).role == role; });
    };
    return has(Role::kLabel) && has(Role::kText);
}

}  // namespace kiln::pipeline
