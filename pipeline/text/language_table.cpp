#include "pipeline/text/language_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"
#include "pipeline/text/table_packer.h"

namespace kiln::pipeline {
namespace {

/// Each suggestion is a search of all labels, so a workbook of wrong ones must not get one each.
constexpr std::size_t kMostSuggestions = 50;

bool has_text(const Row* row) { return row != nullptr && !trim(row->text).empty(); }

class LanguageCompiler {
public:
    LanguageCompiler(const std::vector<Script>& chain, const TagRules& rules,
                     std::vector<Diagnostic>& faults)
        : own_(chain.front()),
          source_(chain.back()),
          translations_(chain.begin(), chain.end() - 1),
          rules_(rules),
          faults_(faults),
          packer_(rules) {}

    formats::PackedStrings compile() {
        for (const Row& row : source_.rows()) {
            add_string(row);
        }
        if (source_.complete()) {
            report_unknown_labels();
        }
        return packer_.finish();
    }

private:
    void add_string(const Row& source_row) {
        const Markup source = parse_markup(source_row.text);
        const TagTypes tags = tags_of(source, rules_);
        const std::vector<Diagnostic> source_faults = check_source_tags(source, tags, rules_);
        if (translations_.empty()) {
            report_at_text(source_row, source_faults);
        }
        report_if_missing(source_row);

        // Against a faulty source, a sound translation would look wrong.
        const bool comparable = source_faults.empty() && !source_row.refused;
        const std::optional<Markup> translation =
            comparable ? find_translation(source_row.id, source, tags) : std::nullopt;
        packer_.add(source_row, translation ? *translation : source, tags);
    }

    std::optional<Markup> find_translation(LabelId label, const Markup& source,
                                           const TagTypes& tags) {
        for (const Script& script : translations_) {
            const Row* row = script.find(label);
            if (!has_text(row)) {
                continue;
            }
            Markup text = parse_markup(row->text);
            const std::vector<Diagnostic> faults = check_translated_tags(text, tags);
            if (&script == &own_) {
                report_at_text(*row, faults);
                report_if_stale(*row, source);
            }
            if (faults.empty()) {
                return text;
            }
        }
        return std::nullopt;
    }

    void report_at_text(const Row& row, const std::vector<Diagnostic>& faults) {
        for (const Diagnostic& fault : faults) {
            faults_.push_back(own_.at_text(row, fault.code, fault.message));
        }
    }

    void report_if_stale(const Row& row, const Markup& source) {
        if (!row.source.empty() && parse_markup(row.source) != source) {
            faults_.push_back(own_.at_text(
                row, Code::kTextStale,
                fmt::format("the source text is now \"{}\"; check the translation, and then copy "
                            "that into its Source cell",
                            source_.find(row.id)->text)));
        }
    }

    /// A region holds only what differs from its language, so its gaps are that language's.
    bool answers_for_gaps() const {
        const bool has_parent = translations_.size() > 1 &&
                                std::ranges::any_of(translations_.subspan(1), &Script::exists);
        return own_.complete() && !has_parent &&
               !own_.language().starts_with(source_.language() + "-");
    }

    void report_if_missing(const Row& source_row) {
        const Row* row = own_.find(source_row.id);
        if (translations_.empty()) {
            if (source_row.text.empty() && !source_row.refused) {
                faults_.push_back(
                    own_.at_text(source_row, Code::kTextMissing,
                                 fmt::format("\"{}\" has no text", source_row.label)));
            }
            return;
        }
        const bool is_reported = row != nullptr && row->refused;
        if (has_text(row) || is_reported || !has_text(&source_row) || !answers_for_gaps()) {
            return;
        }
        Diagnostic fault{Code::kTextMissing,
                         fmt::format("\"{}\" has no translation, so the game shows it in {}",
                                     source_row.label, source_.language()),
                         own_.first_file()};
        fault = row != nullptr ? own_.at_text(*row, fault.code, fault.message) : fault;
        fault.label = source_row.label;
        fault.language = own_.language();
        faults_.push_back(std::move(fault));
    }

    void report_unknown_labels() {
        std::vector<std::string_view> untranslated;
        for (const Row& row : source_.rows()) {
            if (own_.find(row.id) == nullptr) {
                untranslated.push_back(row.label);
            }
        }
        std::size_t count = 0;
        for (const Row& row : own_.rows()) {
            if (source_.find(row.id) != nullptr || !has_text(&row)) {
                continue;
            }
            const std::string advice =
                count++ < kMostSuggestions ? did_you_mean(row.label, untranslated) : "";
            faults_.push_back(own_.at_label(
                row, Code::kLabelUnknown,
                fmt::format("the source language has no label \"{}\", so this row is not used{}",
                            row.label, advice)));
        }
    }

    const Script& own_;
    const Script& source_;
    std::span<const Script> translations_;
    const TagRules& rules_;
    std::vector<Diagnostic>& faults_;
    TablePacker packer_;
};

}  // namespace

formats::PackedStrings compile_language(const std::vector<Script>& chain, const TagRules& rules,
                                        std::vector<Diagnostic>& faults) {
    return LanguageCompiler(chain, rules, faults).compile();
}

}  // namespace kiln::pipeline
