#include "pipeline/kinds/text/placeholders/message_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>

#include "kiln/grammar.h"
#include "pipeline/kinds/text/grammar/plural_rules.h"
#include "pipeline/kinds/text/placeholders/message_choosers.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/kinds/text/sheets/language_rows.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMostMessageRows = 1024;

/// One of the things that a chooser's value can be.
struct Answer {
    std::optional<std::int32_t> exact_number;
    std::string word;  ///< Its plural category, or its case. It is empty for any other case.
};

using ChooserAnswers = std::map<std::string, Answer>;

/// Returns the selectors that would take an answer, the best first.
std::vector<std::string> selectors_for(const Answer& answer, bool is_arb) {
    // Dart's Intl.plural has one parameter for both "=1" and "one", and tries "few" for "two".
    const std::vector<std::string> words{"zero", "one", "two"};
    std::vector<std::string> selectors;
    if (const std::optional<std::int32_t> number = answer.exact_number) {
        selectors.push_back(fmt::format("={}", *number));
        if (is_arb && *number >= 0 && *number < std::ssize(words)) {
            selectors.push_back(words[*number]);
        }
    }
    selectors.push_back(answer.word);
    if (const auto word = std::ranges::find(words, answer.word); is_arb && word != words.end()) {
        selectors.push_back(fmt::format("={}", word - words.begin()));
        selectors.emplace_back(answer.word == "two" ? "few" : "other");
    }
    selectors.emplace_back("other");
    return selectors;
}

/// ICU has made sure of an "other".
const MessageParts& branch_for(const MessageChoice& choice, const Answer& answer, bool is_arb) {
    const bool is_plural = choice.kind == MessageChoice::Kind::kPlural;
    for (const std::string& selector : selectors_for(answer, is_arb && is_plural)) {
        for (const MessageChoice::Branch& branch : choice.branches) {
            if (canonical(branch.selector) == selector) {
                return branch.parts;
            }
        }
    }
    return choice.branches.back().parts;
}

/// Writes the wording that a message has for some answers.
class Wording {
public:
    Wording(const ChooserAnswers& answers, bool is_arb) : answers_(answers), is_arb_(is_arb) {}

    std::string write(const MessageParts& parts) {
        add(parts, 0);
        flush_plain(false);
        return std::move(text_);
    }

private:
    void add(const MessageParts& parts, int offset) {
        for (const MessagePart& part : parts) {
            const Placeholder& it = part.placeholder;
            if (part.choice) {
                const Answer& answer = answers_.at(canonical(it.name));
                add(branch_for(*part.choice, answer, is_arb_), part.choice->offset);
            } else if (it.role == Placeholder::Role::kEscape) {
                plain_ += it.format;
            } else {
                flush_plain(true);
                text_ += it.typed != "#" ? std::string(it.typed) : spell_number(it.name, offset);
            }
        }
    }

    static std::string spell_number(const std::string& name, int offset) {
        return offset == 0 ? fmt::format("{{{}}}", name)
                           : fmt::format("{{{}{}{}}}", name, kOffsetStyle, offset);
    }

    /// Quotes braces, and doubles each apostrophe that could be taken for a quote.
    void flush_plain(bool precedes_value) {
        constexpr std::string_view kSpecial = "{}'";
        for (std::string_view rest = plain_; !rest.empty();) {
            text_ += take_while(rest, [&](char it) {
                return is_arb_ || kSpecial.find(it) == std::string_view::npos;
            });
            const std::string_view run = take_any_of(rest, kSpecial);
            if (run == "'" && !(rest.empty() && precedes_value)) {
                text_ += run;
                continue;
            }
            const char* quote = run.find_first_of("{}") != std::string_view::npos ? "'" : "";
            text_ += quote;
            for (const char sign : run) {
                text_.append(sign == '\'' ? 2 : 1, sign);
            }
            text_ += quote;
        }
        plain_.clear();
    }

    const ChooserAnswers& answers_;
    bool is_arb_;
    std::string text_;
    std::string plain_;
};

class MessageCutter {
public:
    MessageCutter(LanguageFiles& language, std::vector<Diagnostic>& faults)
        : language_(language),
          faults_(faults),
          cardinals_(compile_plural_rules(language.language)),
          ordinals_(compile_ordinal_rules(language.language)) {}

    /// Returns false if the row stays as it is. The check of its placeholders reports bad syntax.
    bool cut(Row row, bool is_arb, std::vector<Row>& rows) {
        MessageParts parts;
        try {
            parts = parse_message(row.text, is_arb);
        } catch (const std::invalid_argument&) {
            return false;
        }
        try {
            const std::vector<MessageChooser> choosers = find_choosers(parts, is_arb);
            for (const ChooserAnswers& answers : all_answers(choosers, is_arb)) {
                rows.push_back(row_for(row, choosers, answers));
                rows.back().text =
                    language_.kept.emplace_back(Wording(answers, is_arb).write(parts));
            }
            return !choosers.empty();
        } catch (const std::invalid_argument& error) {
            faults_.push_back(
                at_text(row, language_.language, Code::kTextTooComplex, error.what()));
            row.refused = true;
            rows.push_back(row);
            return true;
        }
    }

private:
    std::vector<Answer> answers_to(const MessageChooser& chooser, bool is_arb) const {
        std::vector<Answer> answers;
        if (chooser.kind == MessageChoice::Kind::kSelect) {
            for (const std::string& word : chooser.cases) {
                answers.push_back({.word = word});
            }
            answers.emplace_back();
            return answers;
        }
        const bool is_ordinal = chooser.kind == MessageChoice::Kind::kOrdinal;
        const PluralRules& rules = is_ordinal ? ordinals_ : cardinals_;
        for (const std::int32_t number : chooser.exact_numbers) {
            const Plural plural = plural_of(rules.ranges, std::int64_t{number} - chooser.offset);
            // In ARB, "=1" and "one" are one form.
            if (!is_arb || is_ordinal || static_cast<int>(plural) != number || number > 2) {
                answers.push_back({number, std::string(describe(plural))});
            }
        }
        for (const Plural plural : rules.categories) {
            answers.push_back({.word = std::string(describe(plural))});
        }
        return answers;
    }

    std::vector<ChooserAnswers> all_answers(const std::vector<MessageChooser>& choosers,
                                            bool is_arb) const {
        std::vector<ChooserAnswers> all(choosers.empty() ? 0 : 1);
        for (const MessageChooser& chooser : choosers) {
            const std::vector<Answer> answers = answers_to(chooser, is_arb);
            if (all.size() * answers.size() > kMostMessageRows) {
                throw std::invalid_argument(
                    "its choices make more than 1,024 forms; split the text");
            }
            for (const ChooserAnswers& earlier : std::exchange(all, {})) {
                for (const Answer& answer : answers) {
                    all.emplace_back(earlier).emplace(chooser.name, answer);
                }
            }
        }
        return all;
    }

    Row row_for(Row row, const std::vector<MessageChooser>& choosers,
                const ChooserAnswers& answers) {
        std::string& label = language_.kept.emplace_back(row.label);
        for (const MessageChooser& chooser : choosers) {
            const Answer& answer = answers.at(chooser.name);
            const std::string word =
                answer.exact_number ? std::to_string(*answer.exact_number) : answer.word;
            label += word.empty() ? "" : fmt::format("#{}={}", chooser.name, word);
        }
        row.label = label;
        row.message = row.text;
        return row;
    }

    LanguageFiles& language_;
    std::vector<Diagnostic>& faults_;
    PluralRules cardinals_;
    PluralRules ordinals_;
};

}  // namespace

void cut_messages_into_rows(std::span<LanguageFiles> languages, const PlaceholderRules& rules,
                            std::vector<Diagnostic>& faults) {
    if (!rules.filled.has(Syntax::kIcu)) {
        return;
    }
    // A translation is read as its source is, whatever file it came back in.
    std::map<std::uint64_t, Dialect> dialects;
    for_each_row(languages.back(),
                 [&](const Row& row) { dialects.emplace(row.id.value, row.dialect); });

    std::vector<Diagnostic> faults_of_others;
    for (LanguageFiles& language : languages) {
        MessageCutter cutter(language, &language == languages.data() ? faults : faults_of_others);
        for (Rows& file : language.files) {
            for (const Row& row : std::exchange(file.rows, {})) {
                const Dialect& dialect = dialects[row.id.value];
                const bool has_choices = row.text.find(',') != std::string_view::npos &&
                                         value_syntaxes(row.text, dialect, rules).has(Syntax::kIcu);
                if (!has_choices || !cutter.cut(row, dialect.is_arb, file.rows)) {
                    file.rows.push_back(row);
                }
            }
        }
    }
}

}  // namespace kiln::pipeline
