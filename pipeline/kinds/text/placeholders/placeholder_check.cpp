#include "pipeline/kinds/text/placeholders/placeholder_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/kinds/text/placeholders/percent_signs.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/placeholders/style_tags.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostListedPlaceholders = 8;

/// Leaves out words in brackets, and Kiln's own tags.
void add_translated_tags(std::string_view text, Syntax syntax, const SourcePlaceholders& source,
                         const TagRules& rules, Placeholders& found) {
    Placeholders tags;
    find_style_tags(text, syntax, tags);
    std::set<std::string> sure;
    for (const Placeholder& tag : tags) {
        const bool is_games = syntax == Syntax::kBbcode || has_games_format(tag, rules) ||
                              source.is_games_tag(tag.name, rules);
        if (is_games && is_surely_a_tag(tag)) {
            sure.insert(tag.name);
        }
    }
    std::ranges::copy_if(tags, std::back_inserter(found), [&](const Placeholder& it) {
        return sure.contains(it.name) || source.known.contains(key_of(it));
    });
}

/// Returns how a placeholder is named in a message. A choice would be too long.
std::string spelling_of(const Placeholder& it) {
    const bool is_short = it.role != Placeholder::Role::kChooser && it.typed != "#";
    return is_short ? std::string(it.typed) : fmt::format("{{{}}}", it.name);
}

/// A translation may drop a style, but not a link, nor one of i18next's numbered components.
bool is_mere_style(const KnownPlaceholder& known) {
    const std::string& name = known.first.name;
    return known.is_paired && starts_with_letter(name) && name != "a" && name != "url" &&
           name != "link";
}

/// Translators adjust sizes, fonts and links, but these name something of the game's.
bool has_fixed_value(const Placeholder& tag) {
    return tag.format.starts_with('=') &&
           (tag.name == "color" || tag.name == "sprite" || tag.name == "style");
}

bool is_same_value(std::string_view first, std::string_view second) {
    const auto plain = [](std::string_view value) {
        std::string letters = canonical(value);
        std::erase_if(letters, [](char it) { return it == '"' || it == '\''; });
        return letters;
    };
    return plain(first) == plain(second);
}

std::string describe_missing(const std::vector<std::string>& missing,
                             const SourcePlaceholders& source) {
    const bool is_message = source.syntaxes.has(Syntax::kIcu);
    const bool has_quotes =
        is_message ? !source.dialect.is_arb : source.dialect.doubles_apostrophes;
    return fmt::format("{} {} missing; the source text has {}, so put {} in{}{}",
                       fmt::join(missing, " and "), missing.size() > 1 ? "are" : "is",
                       missing.size() > 1 ? "them" : "it", missing.size() > 1 ? "them" : "it",
                       is_message ? " each wording" : "",
                       has_quotes ? ", and write '' for an apostrophe before it" : "");
}

class PlaceholderCheck {
public:
    PlaceholderCheck(const Placeholders& found, const SourcePlaceholders& source,
                     const TagRules& tags)
        : found_(found), source_(source), tags_(tags) {}

    /// One slip often shows in several ways, so only the first kind of fault is reported.
    std::vector<Diagnostic> run(Serves serves) {
        for (const Placeholder& it : found_) {
            if (it.role == kValue || it.is_tag()) {
                used_[key_of(it)] = !it.is_partial;
            }
        }
        const std::vector<std::string> missing = find_missing(serves);
        check_message_syntax();
        for (const Placeholder& it : found_) {
            check_is_known(it, missing);
        }
        if (!missing.empty()) {
            report(Code::kTagMissing, describe_missing(missing, source_));
        }
        check_numbering();
        check_signs_and_pairs();
        return std::move(faults_);
    }

private:
    using enum Placeholder::Role;

    void report(Code code, std::string message) {
        if (faults_.empty()) {
            faults_.push_back({code, std::move(message)});
        }
    }

    std::vector<std::string> find_missing(Serves serves) const {
        std::vector<std::string> missing;
        bool may_spell_out = serves == Serves::kFewNumbers;
        for (const auto& [key, known] : source_.known) {
            if (!is_missing(key, known, serves) || missing.size() == kMostListedPlaceholders) {
                continue;
            }
            if (!(may_be_the_number(known.first) && std::exchange(may_spell_out, false))) {
                missing.push_back(spelling_of(known.first));
            }
        }
        return missing;
    }

    bool is_missing(const SourcePlaceholders::Key& key, const KnownPlaceholder& known,
                    Serves serves) const {
        const auto used = used_.find(key);
        // As in the message that it came from, only `other` must show the plural's own number.
        const bool is_narrow = serves == Serves::kFewNumbers || serves == Serves::kSomeNumbers;
        if (is_mere_style(known) || tags_.get(canonical(key.second)).is_optional ||
            (is_narrow && !known.choice.empty())) {
            return false;
        }
        if (known.is_in_all || (known.is_in_general && serves != Serves::kFewNumbers)) {
            return used == used_.end() || !used->second;
        }
        return known.is_shown && serves == Serves::kAllValues && used == used_.end();
    }

    /// Reports a mix of numbered and plain printf placeholders, whose meaning C leaves undefined.
    void check_numbering() {
        const auto is_numbered = [](const Placeholder& it) {
            return it.typed.find('$') != std::string_view::npos;
        };
        std::set<bool> ways;
        for (const Placeholder& it : found_) {
            if (it.syntax == Syntax::kPrintf && it.role == kValue) {
                ways.insert(is_numbered(it));
            }
        }
        const auto numbers_one = [&](const auto& it) { return is_numbered(it.second.first); };
        if (ways.size() > 1 && std::ranges::none_of(source_.known, numbers_one)) {
            report(Code::kTagUnknown,
                   "some placeholders have a number and some have none; number each, as in %2$d "
                   "and %1$s");
        }
    }

    /// Where a value is called "count", that is the number.
    bool may_be_the_number(const Placeholder& it) const {
        const bool has_count = source_.known.contains({key_of(it).first, "count"});
        const bool is_untyped = it.syntax != Syntax::kPrintf || it.name == "count";
        const auto chooses = [](const auto& known) { return !known.second.choice.empty(); };
        return it.role == kValue && std::ranges::none_of(source_.known, chooses) &&
               (!has_count || it.name == "count") && (is_untyped || printf_type(it.format) != "@");
    }

    void check_message_syntax() {
        for (const Placeholder& it : found_) {
            if (it.role == kStray && it.syntax == Syntax::kIcu && source_.strict.has(it.syntax)) {
                report(Code::kTagUnbalanced, std::string(it.format));
            }
        }
    }

    void check_is_known(const Placeholder& it, const std::vector<std::string>& missing) {
        if (it.role == kEscape && it.name == "n" && !source_.has_line_break) {
            report(Code::kTagUnknown, "%n is not a placeholder of this text; remove it");
        }
        if (it.role == kEscape || it.role == kStray || (it.name.empty() && !it.is_tag())) {
            return;
        }
        if (const auto known = source_.known.find(key_of(it)); known != source_.known.end()) {
            check_agrees(it, known->second);
        } else if (!is_always_allowed(it) && it.role != kClose) {
            report(Code::kTagUnknown,
                   fmt::format("{} is not {} of this text; {}", spelling_of(it),
                               it.is_tag() ? "a tag" : "a placeholder", advice_for(it, missing)));
        }
    }

    /// A library that chooses a plural has the count to show.
    bool is_always_allowed(const Placeholder& it) const {
        return it.is_tag() ? is_common_tag(it.name)
                           : it.name == "count" && source_.dialect.counting != Counting::kNone;
    }

    static std::string advice_for(const Placeholder& it, const std::vector<std::string>& missing) {
        if (!missing.empty()) {
            return fmt::format("it is not translated, and the source has {}",
                               fmt::join(missing, ", "));
        }
        if (it.syntax == Syntax::kPrintf &&
            it.typed.find_first_of("$(") == std::string_view::npos) {
            return "the source has fewer, so remove one, or number them to use one twice, as in "
                   "%1$s";
        }
        return "the source lacks it, so remove it";
    }

    void check_agrees(const Placeholder& it, const KnownPlaceholder& known) {
        const auto is_it = [&](std::string_view word) { return is_same_value(word, it.format); };
        if (it.syntax == Syntax::kPrintf &&
            printf_type(it.format) != printf_type(known.first.format)) {
            report(Code::kTagUnknown,
                   fmt::format("{} stands for value {}, which is {} in the source text; keep the "
                               "order, or number each placeholder, as in %2$d and %1$s",
                               it.typed, it.name, known.first.typed));
        } else if (it.is_tag() && has_fixed_value(it) && std::ranges::none_of(known.words, is_it)) {
            report(Code::kTagUnknown,
                   fmt::format("{} has another value than the source's {}; it is not translated",
                               it.typed, known.first.typed));
        } else if (it.role == kChooser && it.syntax == Syntax::kIcu && !known.choice.empty() &&
                   choice_of(it) != known.choice) {
            report(
                Code::kTagUnknown,
                fmt::format(
                    "{{{}}} is a {} in the source text, and a {} here; write it as the source does",
                    it.name, known.choice, choice_of(it)));
        } else if (it.role == kCase && faults_.empty() && !known.words.empty() &&
                   !known.words.contains(it.format)) {
            check_no_case_is_lost(it, known);
        }
    }

    /// A language may tell more cases apart than the source does.
    void check_no_case_is_lost(const Placeholder& added, const KnownPlaceholder& known) {
        std::set<std::string_view> lost = known.words;
        for (const Placeholder& it : found_) {
            lost.erase(it.role == kCase && it.name == added.name ? it.format : "");
        }
        if (!lost.empty()) {
            report(Code::kTagUnknown,
                   fmt::format("\"{}\" is not a case of {{{}}}; cases are not translated, and the "
                               "source has {}",
                               added.format, added.name, fmt::join(lost, ", ")));
        }
    }

    void check_signs_and_pairs() {
        for (const Placeholder& it : found_) {
            if (it.role == kStray && source_.strict.has(it.syntax)) {
                report(Code::kTagUnbalanced, std::string(it.format));
            }
        }
        for (const Syntax syntax : {Syntax::kBbcode, Syntax::kMarkup}) {
            if (const auto fault = source_.strict.has(syntax)
                                       ? find_unpaired_tag(found_, syntax, source_)
                                       : std::nullopt) {
                report(Code::kTagUnbalanced, *fault);
            }
        }
    }

    const Placeholders& found_;
    const SourcePlaceholders& source_;
    const TagRules& tags_;

    /// What the text shows, and whether all of its wordings do.
    std::map<SourcePlaceholders::Key, bool> used_;

    std::vector<Diagnostic> faults_;
};

}  // namespace

std::vector<Diagnostic> check_placeholders(std::string_view text, Serves serves,
                                           const SourcePlaceholders& source, const TagRules& tags) {
    if (source.known.empty() && !may_hold_placeholders(text)) {
        return {};
    }
    Placeholders found =
        find_values(text, syntaxes_of_text(text, source, tags.placeholders), source.dialect);
    for (const Syntax syntax : {Syntax::kBbcode, Syntax::kMarkup}) {
        if (source.syntaxes.has(syntax)) {
            add_translated_tags(text, syntax, source, tags, found);
        }
    }
    const Syntaxes filled = tags.placeholders.filled;
    const auto is_message = [](const Placeholder& it) { return it.syntax == Syntax::kIcu; };
    if (filled.has(Syntax::kBraces) && !filled.has(Syntax::kIcu) &&
        !source.syntaxes.has(Syntax::kIcu) && std::ranges::any_of(found, is_message)) {
        return {
            {Code::kTagUnknown,
             R"(this is in ICU's syntax, which Kiln fills only with "icu" among the placeholders in kiln.toml)"}};
    }
    return PlaceholderCheck(found, source, tags).run(serves);
}

std::vector<Diagnostic> check_source_placeholders(std::string_view text,
                                                  const SourcePlaceholders& source) {
    std::vector<Diagnostic> faults;
    if (source.syntaxes.has(Syntax::kIcu) && !source.strict.has(Syntax::kIcu)) {
        for (const Placeholder& it : find_values(text, source.syntaxes, source.dialect)) {
            if (it.role == Placeholder::Role::kStray && it.syntax == Syntax::kIcu) {
                faults.push_back({Code::kTagUnbalanced, std::string(it.format)});
            }
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
