#include "pipeline/kinds/text/catalog/catalog.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "pipeline/kinds/text/catalog/damage_check.h"
#include "pipeline/kinds/text/catalog/name_check.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Each suggestion is a search of all labels, so a workbook of wrong ones must not get one each.
constexpr std::size_t kMostSuggestions = 50;

bool is_filled_text(const Row& row) {
    return row.refused || (row.has_text() && !is_gender_row(row));
}

Syntaxes find_syntaxes_in_use(const LanguageRows& source, const PlaceholderRules& rules) {
    Syntaxes used;
    for (const RowSpan rows : source.labels()) {
        if (may_hold_placeholders(rows.back().text)) {
            used.add(value_syntaxes(rows.back().text, rows.back().dialect, rules));
        }
    }
    return used;
}

class CatalogReader {
public:
    CatalogReader(const Chain& chain, const TagRules& rules, std::vector<Diagnostic>& faults)
        : chain_(chain),
          own_(chain.front()),
          source_(chain.back()),
          rules_(rules),
          faults_(faults),
          is_variety_of_source_(is_same_written_language(own_.language(), source_.language())) {}

    Catalog read(const Options& options) {
        catalog_.language = own_.language();
        for (std::size_t index = 0; index < chain_.size(); ++index) {
            catalog_.grammars.push_back(
                make_grammar(std::span(chain_).subspan(index), rules_, options));
        }
        catalog_.styles = chain_.size() > 1 ? find_free_styles(source_, rules_) : StringTags();
        list_strings();
        // The forms that a text needs depend on the genders of the names that it inserts.
        fill_strings(true);
        note_name_genders();
        fill_strings(false);
        check_names(catalog_, gender_needs_, faults_);
        if (source_.complete()) {
            report_unknown_labels();
        }
        return std::move(catalog_);
    }

private:
    void list_strings() {
        catalog_.strings.reserve(source_.labels().size());
        for (const RowSpan rows : source_.labels()) {
            catalog_.strings.push_back({.source_rows = rows});
        }
        for (const auto& [tag, rule] : rules_.by_name) {
            if (rule.labels) {
                catalog_.names[tag] = find_names(*rule.labels);
            }
        }
    }

    std::vector<std::size_t> find_names(const Glob& labels) {
        std::vector<std::size_t> indices;
        for (std::size_t index = 0; index < catalog_.strings.size(); ++index) {
            if (CheckedString& string = catalog_.strings[index];
                labels.matches(canonical(string.label()))) {
                string.is_name = true;
                indices.push_back(index);
            }
        }
        return indices;
    }

    void note_name_genders() {
        for (const auto& [tag, indices] : catalog_.names) {
            std::set<std::string>& genders = catalog_.name_genders[tag];
            for (const std::size_t index : indices) {
                if (const CheckedString& name = catalog_.strings[index];
                    !catalog_.fell_back(name)) {
                    genders.insert(name.gender);
                }
            }
        }
    }

    void fill_strings(bool names) {
        for (CheckedString& string : catalog_.strings) {
            if (string.is_name == names) {
                fill(string);
                report_if_missing(string);
            }
        }
    }

    /// A string's rows may bring plural rules of their own.
    const Grammar& grammar_for(RowSpan rows, std::size_t origin) {
        const std::string_view rules = plural_rules_of(rows);
        if (rules.empty()) {
            return catalog_.grammars[origin];
        }
        const auto [own, is_new] = catalog_.own_grammars.try_emplace({origin, rules});
        if (is_new) {
            own->second = with_plurals(catalog_.grammars[origin], parse_plural_rules(rules));
        }
        return own->second;
    }

    void fill(CheckedString& string) {
        Signature signature =
            read_signature(string.source_rows, string.is_name, catalog_.grammars.back(), rules_);
        signature.styles = &catalog_.styles;
        signature.own.in_project = syntaxes_in_use_;
        const std::size_t last = chain_.size() - 1;
        for (string.origin = signature.is_valid ? 0 : last; string.origin <= last;
             ++string.origin) {
            const bool is_source = string.origin == last;
            string.rows = is_source ? string.source_rows
                                    : chain_[string.origin].find(string.id(),
                                                                 &string - catalog_.strings.data());
            string.grammar = &grammar_for(string.rows, string.origin);
            std::optional<Signature> wider =
                is_source ? std::nullopt : widen_signature(signature, string.rows, rules_);
            Signature& used = wider ? *wider : signature;
            ReadForms read =
                read_forms(string.rows, is_source ? Origin::kSource : Origin::kTranslation,
                           {used, *string.grammar, rules_}, catalog_.name_genders);
            if (auto damage =
                    damage_.find_faults(chain_[string.origin], string.rows, string.source_rows);
                !damage.empty()) {
                read.faults = std::move(damage);
                read.usable = false;
            }
            if (string.origin == 0) {
                report(read, string);
            }
            if (is_source || (read.usable && !read.forms.empty())) {
                string.tags = std::move(used.tags);
                adopt(std::move(read), string);
                return;
            }
        }
    }

    void adopt(ReadForms read, CheckedString& string) {
        string.forms = std::move(read.forms);
        if (string.forms.empty()) {
            string.forms.push_back({.row = string.rows.data()});
        }
        for (const TextForm& form : string.forms) {
            for (const Selector& it : form.selectors) {
                if (!it.tag.empty() && it.tag != kCounterTag) {
                    string.tags.try_emplace(it.tag, &rules_.get(it.tag));
                }
            }
        }
        string.gender = gender_in(find_gender_row(string.rows));
        for (const std::string& tag : read.need_genders) {
            if (!catalog_.fell_back(string)) {
                gender_needs_.emplace(tag, &string);
            }
        }
    }

    void report(const ReadForms& read, const CheckedString& string) {
        faults_.insert(faults_.end(), read.faults.begin(), read.faults.end());
        faults_.insert(faults_.end(), read.warnings.begin(), read.warnings.end());
        for (const Row& row : chain_.size() > 1 ? string.rows : RowSpan()) {
            if (is_stale(row, string.source_rows)) {
                report_stale(row, string.source_rows);
            }
        }
    }

    void report_stale(const Row& row, RowSpan source_rows) {
        const bool is_outdated = has_old_source(row, source_rows);
        const bool has_changed = is_outdated || has_ink(row.earlier_source);
        const char* fix = row.label_column == 0 ? "clear its mark" : "clear its Status cell";
        faults_.push_back(at_text(
            row, own_.language(), Code::kTextStale,
            fmt::format("{} \"{}\"; check the translation, and then {}",
                        has_changed ? "the source text is now"
                                    : "this is marked for review, and translates",
                        source_rows.back().text,
                        is_outdated ? "export it again, or bring its Source up to date" : fix)));
    }

    /// Returns whether this language reports the strings that it lacks. A region holds only what
    /// differs from its parent language, so the parent reports them.
    bool reports_missing_texts() const {
        const bool has_parent =
            std::any_of(chain_.begin() + 1, chain_.end() - 1, std::mem_fn(&LanguageRows::exists));
        return own_.complete() && !has_parent && !is_variety_of_source_;
    }

    void report_if_missing(const CheckedString& string) {
        const Row& first = string.source_rows[0];
        if (chain_.size() == 1) {
            const auto is_empty = [](const Row& row) { return row.text.empty() && !row.refused; };
            if (std::ranges::all_of(string.source_rows, is_empty)) {
                faults_.push_back(at_text(first, own_.language(), Code::kTextMissing,
                                          fmt::format("\"{}\" has no text", string.label())));
            }
            return;
        }
        if (string.origin == 0) {
            return;
        }
        const RowSpan rows = own_.find(string.id());
        if (std::ranges::any_of(rows, is_filled_text) ||
            std::ranges::none_of(string.source_rows, &Row::has_text) || !reports_missing_texts()) {
            return;
        }
        const std::string message = fmt::format(
            "\"{}\" has {}, so the game shows the source text", string.label(),
            !rows.empty() && has_ink(rows[0].draft) ? "only a fuzzy or unfinished translation"
                                                    : "no translation");
        Diagnostic fault = rows.empty() ? Diagnostic{Code::kTextMissing, message, own_.main_file()}
                                        : at_text(rows[0], "", Code::kTextMissing, message);
        fault.label = string.label();
        fault.language = own_.language();
        faults_.push_back(std::move(fault));
    }

    void report_unknown_labels() {
        std::vector<std::string_view> untranslated;
        for (const CheckedString& string : catalog_.strings) {
            if (string.origin > 0 && own_.find(string.id()).empty()) {
                untranslated.push_back(string.label());
            }
        }
        std::size_t count = 0;
        for (const RowSpan& rows : own_.labels()) {
            const bool is_known = !source_.find(rows[0].id, &rows - own_.labels().data()).empty();
            for (const Row& row : is_known ? RowSpan() : rows) {
                if (row.has_text() && !row.retired) {
                    const std::string advice = count++ < kMostSuggestions
                                                   ? did_you_mean(row.base_label(), untranslated)
                                                   : "";
                    faults_.push_back(at_label(
                        row, own_.language(), Code::kLabelUnknown,
                        fmt::format(
                            "the source language has no label \"{}\", so this row is not used{}",
                            row.base_label(), advice)));
                }
            }
        }
    }

    const Chain& chain_;
    const LanguageRows& own_;
    const LanguageRows& source_;
    const TagRules& rules_;
    std::vector<Diagnostic>& faults_;
    bool is_variety_of_source_;
    Catalog catalog_;
    GenderNeeds gender_needs_;
    Syntaxes syntaxes_in_use_ = find_syntaxes_in_use(source_, rules_.placeholders);
    DamageCheck damage_{chain_};
};

}  // namespace

Catalog read_catalog(const Chain& chain, const TagRules& rules, const Options& options,
                     std::vector<Diagnostic>& faults) {
    return CatalogReader(chain, rules, faults).read(options);
}

}  // namespace kiln::pipeline
