#include "pipeline/kinds/text/sheets/headings.h"

#include <algorithm>
#include <map>
#include <set>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/kinds/text/sheets/language_names.h"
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
                                                          {"keys", {Role::kLabel, "", 4}},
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
                                                          {"sharedcomments", {Role::kNotes}},
                                                          {"context", {Role::kNotes, "", 1}},
                                                          {"description", {Role::kNotes, "", 1}},
                                                          {"ownnotes", {Role::kOwnNotes}},
                                                          {"pluralrules", {Role::kPluralRules}},
                                                          {"dismissed", {Role::kDismissed}},
                                                          {"kilnmemory", {Role::kMemory}},
                                                          {"box", {Role::kBox}},
                                                          {"maxchars", {Role::kMaxChars}},
                                                          {"maxcharacters", {Role::kMaxChars}},
                                                          {"maxlength", {Role::kMaxChars}},
                                                          {"maxbytes", {Role::kMaxBytes}}};
    return kHeadings;
}

/// Returns whether such a column is known to hold nothing that a player reads.
bool has_no_effect(const std::string& name) {
    static const std::set<std::string_view> kNames{
        "audio",   "category", "character", "limits", "nearmatch", "problems", "screenshot",
        "speaker", "terms",    "type",      "vo",     "voice",     "voiceover"};
    return kNames.contains(name);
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
    if (has_no_effect(name)) {
        return {Role::kNoEffect};
    }
    if (const auto tag = parse_language(text); tag && !is_mostly_a_word(*tag)) {
        return {.role = Role::kText, .language = *tag, .code = std::string(trim(text))};
    }
    const std::optional<std::string> language = language_named(name);
    return language ? Heading{Role::kText, *language} : Heading();
}

/// A heading's last brackets, and what comes before them.
struct Bracketed {
    std::string_view outer;
    std::string_view inner;
};

std::optional<Bracketed> split_brackets(std::string_view text) {
    const std::size_t bracket = text.find_last_of("([");
    if (bracket == std::string_view::npos || (!text.ends_with(')') && !text.ends_with(']'))) {
        return std::nullopt;
    }
    return Bracketed{text.substr(0, bracket),
                     trim(text.substr(bracket + 1, text.size() - bracket - 2))};
}

/// Any tag counts in brackets, except the remarks that people put there: "Text (old)", "Text
/// (WIP)".
Heading read_in_brackets(std::string_view text) {
    static const std::set<std::string_view> kRemarks{"all", "alt", "any", "dev", "key", "max",
                                                     "min", "new", "old", "opt", "raw", "ref",
                                                     "src", "tbd", "tmp", "ui",  "vo",  "wip"};
    Heading heading = read_plain(text);
    const std::string_view code = text.substr(0, text.find_first_of("-_"));
    if (heading.language.empty() && code == canonical(code) && !kRemarks.contains(code)) {
        heading.language = parse_stated_language(text).value_or("");
        heading.is_loose = true;
    }
    return heading;
}

/// Reads "Deutsch (de)" and "Portuguese (Brazil)(pt-BR)", in which the tag decides.
std::optional<std::string> language_named_and_tagged(std::string_view text) {
    const std::optional<Bracketed> parts = split_brackets(text);
    const std::string tag = parts ? read_in_brackets(parts->inner).language : "";
    const auto named = parts && !tag.empty() ? language_in_words(parts->outer) : std::nullopt;
    const bool agrees = named && is_within(tag, split_language(*named).language);
    // "Chinese (Traditional) (zh)" says more in its words.
    return agrees ? std::optional(is_within(*named, tag) ? *named : tag) : std::nullopt;
}

/// Reads "text_de" and "DE Text".
Heading read_marked_tag(std::string_view text) {
    const std::size_t first = text.find_first_of(" _-");
    const std::size_t last = text.find_last_of(" _-");
    const auto is_mark = [](std::string_view word) {
        return bare(word) == "text" || bare(word) == "translation";
    };
    if (first == std::string_view::npos) {
        return {};
    }
    if (is_mark(text.substr(0, first))) {
        return read_plain(text.substr(first + 1));
    }
    return is_mark(text.substr(last + 1)) ? read_plain(text.substr(0, last)) : Heading();
}

}  // namespace

bool is_mostly_a_word(std::string_view language) {
    static const std::set<std::string_view> kWords{"an", "as", "or", "os", "ss",
                                                   "mo", "tl", "to", "vo"};
    return kWords.contains(language);
}

Heading read_heading(std::string_view typed) {
    const std::string plain = typed.size() <= kLongestHeading ? to_nfkc(typed) : "";
    const std::string_view text = trim(plain);
    const std::optional<Bracketed> parts = split_brackets(text);
    if (!parts) {
        return read_plain(text);
    }
    Heading heading = read_plain(parts->outer.substr(0, parts->outer.find_first_of("([")));
    const Heading inner = read_in_brackets(parts->inner);
    const bool agrees = heading.language.empty() || is_within(inner.language, heading.language);
    const bool has_more_brackets = parts->outer.find_first_of("([") != std::string_view::npos;
    if (heading.role == Role::kText && (inner.language.empty() || !agrees || has_more_brackets)) {
        return {Role::kUnclearLanguage};
    }
    // After a language's name, a code is that language's.
    heading.code = heading.language.empty() ? inner.code : "";
    heading.language = inner.language;
    heading.is_loose = inner.is_loose;
    return heading;
}

Heading read_loose_heading(std::string_view typed) {
    const std::string plain = typed.size() <= kLongestHeading ? to_nfkc(typed) : "";
    const std::string_view text = trim(plain);
    const std::string_view last_word = text.substr(text.find_last_of(" _") + 1);
    const Heading last = read_plain(last_word);
    if ((last.role == Role::kNotes && last.rank == 0) || text.starts_with('_')) {
        return {Role::kNoEffect};
    }
    Heading heading = read_marked_tag(text);
    if (heading.language.empty()) {
        std::optional<std::string> language = language_named_and_tagged(text);
        language = language ? language : language_in_words(text);
        heading = language ? Heading{Role::kText, *language} : Heading();
    }
    heading.is_loose = true;
    return heading;
}

bool are_string_headings(std::span<const std::string> fields) {
    const auto has = [&](Role role, auto read) {
        return std::ranges::any_of(fields, [&](const auto& it) { return read(it).role == role; });
    };
    return has(Role::kLabel, read_heading) &&
           (has(Role::kText, read_heading) ||
            (fields.size() > 1 && has(Role::kText, read_loose_heading)));
}

}  // namespace kiln::pipeline
