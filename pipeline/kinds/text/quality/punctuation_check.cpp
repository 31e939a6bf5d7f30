#include "pipeline/kinds/text/quality/punctuation_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "formats/bytes/lines.h"
#include "pipeline/kinds/text/quality/prose.h"
#include "pipeline/kinds/text/quality/words.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

enum class ClosingMark { kNone, kStop, kQuestion, kExclamation, kColon, kEllipsis };

ClosingMark closing_mark_of(std::string_view text) {
    using enum ClosingMark;
    switch (last_character(text)) {
        case '.': return text.ends_with("..") ? kEllipsis : kStop;
        case U'。':
        case U'।':
        case U'۔': return kStop;
        case '?':
        case U'？':
        case U'؟': return kQuestion;
        case '!':
        case U'！': return kExclamation;
        case ':':
        case U'：': return kColon;
        case U'…': return kEllipsis;
        default: return kNone;
    }
}

/// Removes the blanks and closing styles from the end of a text as it was typed.
std::string_view without_closing_styles(std::string_view text) {
    for (;;) {
        text = text.substr(0, text.find_last_not_of(" \r\n") + 1);
        const bool ends_in_tag = text.ends_with('>') || text.ends_with(']');
        const std::size_t start = ends_in_tag ? text.find_last_of("<[") : std::string_view::npos;
        if (start == std::string_view::npos || text[start + 1] != '/') {
            return text;
        }
        text = text.substr(0, start);
    }
}

bool ends_in_abbreviation(std::string_view sentence) {
    static const std::set<std::string_view> kShort{"approx", "etc", "inc", "ltd", "max",
                                                   "min",    "no",  "sec", "vs"};
    sentence.remove_suffix(1);
    const std::string_view word = sentence.substr(sentence.find_last_of(" \n") + 1);
    const bool is_label = std::ranges::count(sentence, ' ') < 4 && word.size() <= 5 &&
                          is_capital(first_character(word));
    return is_label || word.find('.') != std::string_view::npos || kShort.contains(canonical(word));
}

/// "Turns left: 5." is a caption, whose full stop few translations keep.
bool ends_in_caption(std::string_view sentence) {
    sentence.remove_suffix(1);
    return sentence.substr(sentence.rfind('\n') + 1).find(": ") != std::string_view::npos &&
           !is_letter(last_character(sentence));
}

bool needs_full_stop(std::string_view source, std::string_view translation, MarkHabit habit) {
    if (source.ends_with('.') && (ends_in_abbreviation(source) || ends_in_caption(source))) {
        return false;
    }
    const std::string_view last_line = translation.substr(translation.rfind('\n') + 1);
    const bool has_more_sentences = last_line.find("。") != std::string_view::npos ||
                                    last_line.find(". ") != std::string_view::npos;
    return habit == MarkHabit::kAsEnglish || (habit != MarkHabit::kNone && has_more_sentences);
}

bool needs_mark(std::string_view source, std::string_view translation, MarkHabit habit) {
    switch (closing_mark_of(source)) {
        case ClosingMark::kNone: return false;
        case ClosingMark::kStop: return needs_full_stop(source, translation, habit);
        case ClosingMark::kQuestion:
        case ClosingMark::kEllipsis:
        case ClosingMark::kExclamation:
            return habit == MarkHabit::kAsEnglish || habit == MarkHabit::kSparing;
        default: return habit != MarkHabit::kNone;
    }
}

std::vector<std::string_view> lines_with_ink(std::string_view text) {
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        if (const std::string_view line = trim(formats::take_line(text)); !line.empty()) {
            lines.push_back(line);
        }
    }
    return lines;
}

bool wraps_a_sentence(std::string_view line, std::string_view next) {
    if (closing_mark_of(line) != ClosingMark::kNone) {
        return false;
    }
    // A title above a sentence has few words.
    const bool runs_on = std::ranges::count(line, ' ') > 1 || first_character(line) == kValueMark;
    if (line.ends_with(',') || (runs_on && closing_mark_of(next) != ClosingMark::kNone)) {
        return true;
    }
    const char32_t start = first_character(take_word(next));
    // In a text of capitals, a capital starts no sentence.
    return is_letter(start) && (!is_capital(start) || is_capital(last_character(line)));
}

/// Games have signs of their own for a new line or page, which then follow a sentence directly.
std::size_t count_games_breaks(std::string_view text) {
    constexpr std::string_view kSigns = "$|\\";
    std::size_t count = 0;
    for (auto at = text.find_first_of(kSigns); at != std::string_view::npos;
         at = text.find_first_of(kSigns, at + 1)) {
        count += closing_mark_of(text.substr(0, at)) != ClosingMark::kNone ? 1 : 0;
    }
    return count;
}

}  // namespace

MarkHabit mark_habit_of(std::string_view language) {
    static const std::set<std::string_view> kWithout{"bo", "dz", "jbo", "km", "lo", "my", "th"};
    const std::string_view bare = language.substr(0, language.find('-'));
    if (bare == "zh" || bare == "yue" || bare == "ko") {
        return MarkHabit::kSparing;
    }
    if (bare == "ja") {
        return MarkHabit::kJapanese;
    }
    return kWithout.contains(bare) ? MarkHabit::kNone : MarkHabit::kAsEnglish;
}

bool may_lose_closing_mark(std::string_view source, std::string_view translation) {
    return closing_mark_of(without_closing_styles(source)) != ClosingMark::kNone &&
           closing_mark_of(without_closing_styles(translation)) == ClosingMark::kNone;
}

std::optional<std::string> find_lost_mark(std::string_view source, std::string_view translation,
                                          MarkHabit habit) {
    source = trim(source);
    translation = trim(translation);
    const char32_t end = last_character(translation);
    if ((!is_word_character(end) && end != kValueMark) || plain_words(source).empty() ||
        !needs_mark(source, translation, habit)) {
        return std::nullopt;
    }
    std::string mark = source.ends_with("...") ? ".." : "";
    append_character(mark, last_character(source));
    // Another order of words puts the mark before a value: "Score: <points>".
    if (end == kValueMark && closing_mark_of(source) == ClosingMark::kColon &&
        translation.find(mark) != std::string_view::npos) {
        return std::nullopt;
    }
    return fmt::format("the source text ends with \"{}\", and the translation with no mark", mark);
}

std::optional<std::string> find_lost_break(std::string_view source, std::string_view translation) {
    const std::vector<std::string_view> lines = lines_with_ink(source);
    std::size_t paragraphs = lines.size();
    for (std::size_t index = 1; index < lines.size(); ++index) {
        const std::string_view gap(lines[index - 1].end(), lines[index].begin());
        if (std::ranges::count(gap, '\n') == 1 &&
            wraps_a_sentence(lines[index - 1], lines[index])) {
            --paragraphs;
        }
    }
    const std::size_t kept = lines_with_ink(translation).size();
    if (kept == 0 || kept >= paragraphs ||
        kept + count_games_breaks(translation) >= paragraphs + count_games_breaks(source)) {
        return std::nullopt;
    }
    return fmt::format("the source text has {} lines, and the translation only {}", lines.size(),
                       kept);
}

}  // namespace kiln::pipeline
