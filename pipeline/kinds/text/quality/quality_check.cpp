#include "pipeline/kinds/text/quality/quality_check.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "pipeline/kinds/text/quality/consistency_check.h"
#include "pipeline/kinds/text/quality/copy_check.h"
#include "pipeline/kinds/text/quality/dismissal.h"
#include "pipeline/kinds/text/quality/number_check.h"
#include "pipeline/kinds/text/quality/prose.h"
#include "pipeline/kinds/text/quality/punctuation_check.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool is_source_text(const Row& row) { return !row.text.empty() && !is_gender_row(row); }

/// Returns the source's row of the same form, or else its last. It is null if none has a text.
const Row* find_source_row(const Row& own, RowSpan source_rows) {
    const Row* found = nullptr;
    for (const Row& row : source_rows) {
        if (is_source_text(row) && (found == nullptr || found->form() != own.form())) {
            found = &row;
        }
    }
    return found;
}

std::vector<TranslatedText> list_translations(const Catalog& catalog) {
    std::vector<TranslatedText> texts;
    texts.reserve(catalog.strings.size());
    for (const CheckedString& string : catalog.strings) {
        for (const Row& own : string.origin == 0 ? string.rows : RowSpan()) {
            const Row* source = find_source_row(own, string.source_rows);
            if (source != nullptr && is_source_text(own)) {
                texts.push_back({&own, source, string.source_rows});
            }
        }
    }
    return texts;
}

/// Returns whether the source has the very form that was translated. A plural does not count, since
/// `#one` serves other numbers in each language.
bool has_true_twin(const TranslatedText& text) {
    return text.source->form() == text.own->form() &&
           std::ranges::none_of(form_words(text.own->form()), is_plural_word);
}

/// The checks that need no more than one translation and its source.
class PairChecks {
public:
    PairChecks(const std::string& language, const Glossary& glossary, const TagRules& rules)
        : habit_(mark_habit_of(language)), glossary_(glossary), rules_(rules) {}

    void add_warnings(const TranslatedText& text, std::vector<QualityWarning>& warnings) const {
        std::vector<QualityWarning> found = compare(text, *text.source);
        // A form without a twin may translate any of the source's.
        for (const Row& other :
             found.empty() || has_true_twin(text) ? RowSpan() : text.source_rows) {
            if (&other != text.source && is_source_text(other)) {
                const std::vector<QualityWarning> too = compare(text, other);
                std::erase_if(found, [&](const QualityWarning& it) {
                    return std::ranges::count(too, it.code, &QualityWarning::code) == 0;
                });
            }
        }
        std::ranges::move(found, std::back_inserter(warnings));
    }

private:
    std::vector<QualityWarning> compare(const TranslatedText& text, const Row& source_row) const {
        const std::string_view typed = text.own->text;
        const std::size_t breaks = count_typed_breaks(source_row.text);
        const bool may_lose_breaks = breaks > 0 && count_typed_breaks(typed) < breaks;
        const bool may_change_numbers = may_change_a_number(source_row.text, typed);
        const bool may_lose_mark = may_lose_closing_mark(source_row.text, typed);
        if ((!may_lose_breaks && !may_change_numbers && !may_lose_mark && glossary_.empty()) ||
            !has_ink(typed)) {
            return {};
        }
        const ProseReader reader(source_row, rules_);
        const std::string source = reader.read(source_row.text);
        const std::string own = reader.read(typed);
        std::vector<QualityWarning> warnings;
        const auto note = [&](Code code, std::optional<std::string> cause) {
            if (cause) {
                warnings.push_back({text, code, std::move(*cause)});
            }
        };
        if (!reader.has_choices(source_row.text) && !reader.has_choices(typed)) {
            const std::optional<std::string> none;
            note(Code::kNumberDiffers,
                 may_change_numbers ? find_changed_number(source, own) : none);
            note(Code::kBreakLost, may_lose_breaks ? find_lost_break(source, own) : none);
            note(Code::kPunctuationLost,
                 may_lose_mark ? find_lost_mark(source, own, habit_) : none);
        }
        note(Code::kTermDiffers, glossary_.find_departure(source, own));
        return warnings;
    }

    MarkHabit habit_;
    const Glossary& glossary_;
    const TagRules& rules_;
};

}  // namespace

void check_quality(const Catalog& catalog, const Glossary& glossary, const TagRules& rules,
                   const Options& options, std::vector<Diagnostic>& faults) {
    if (catalog.grammars.size() < 2) {
        return;
    }
    const std::vector<TranslatedText> texts = list_translations(catalog);
    const Dismissals dismissals(options, catalog.language);
    const auto is_exempt = [&](const TranslatedText& text, Code code) {
        return is_stale(*text.own, text.source_rows) || dismissals.cover(text, code);
    };

    std::vector<QualityWarning> warnings = find_inconsistencies(
        texts, rules, [&](auto& text) { return is_exempt(text, Code::kTextInconsistent); });
    std::ranges::move(find_copies(texts, catalog, glossary, rules), std::back_inserter(warnings));
    const PairChecks checks(catalog.language, glossary, rules);
    for (const TranslatedText& text : texts) {
        checks.add_warnings(text, warnings);
    }

    // The forms that were cut out of one message share a cell.
    std::set<std::tuple<const Row*, std::string_view, Code>> reported;
    for (const QualityWarning& warning : warnings) {
        const Row& row = *warning.text.own;
        const std::string_view cell = row.message.empty() ? row.label : row.message;
        if (!is_exempt(warning.text, warning.code) &&
            reported.emplace(warning.text.source_rows.data(), cell, warning.code).second) {
            faults.push_back(at_text(row, catalog.language, warning.code,
                                     with_way_to_dismiss(warning.cause, warning.code, row.file)));
        }
    }
}

}  // namespace kiln::pipeline
