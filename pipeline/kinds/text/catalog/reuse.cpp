#include "pipeline/kinds/text/catalog/reuse.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tsl/robin_map.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <stdexcept>

#include "pipeline/kinds/text/catalog/damage_check.h"
#include "pipeline/kinds/text/merging/row_memory.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Thousands of retired labels may have one source text, and each string cannot try them all.
constexpr std::size_t kMostRetiredTries = 8;

bool is_wording(const Row& row) { return row.has_text() && !is_gender_row(row); }

bool was_emptied(const Row& row) {
    return !row.memory.empty() && !is_gender_row(row) &&
           !current_memory(row)[Field::kText].edits.empty();
}

/// "Apple" as a whole string is not the same source as "Apple" for the number one.
bool serves_any_number(const Row& row) {
    return std::ranges::none_of(form_words(row.form()), [](std::string_view word) {
        word.remove_prefix(word.find('=') + 1);
        const bool is_exact = word.find_first_not_of("-0123456789") == std::string_view::npos;
        return is_exact || plural_named(word).value_or(Plural::kOther) != Plural::kOther;
    });
}

/// A gettext row may have no source text, and then its key is that text.
Row with_its_source(Row row) {
    if (row.source.empty() && row.dialect.key == KeyKind::kMsgid) {
        row.source = row.base_label();
    }
    return row;
}

/// A label may be renamed again before anyone has reviewed it, so a row that is marked `reused`
/// still counts.
bool translates(const Row& retired, RowSpan source_rows) {
    const Row row = with_its_source(retired);
    return !is_wording(row) || (has_ink(row.source) && !has_old_source(row, source_rows) &&
                                canonical(trim(row.status)) != kStaleStatus);
}

/// Of two matches, the one with the lower rank is the less likely to be faulty.
std::pair<std::ptrdiff_t, std::size_t> rank_of_faults(const std::set<Code>& faults) {
    const auto is_error = [](Code code) { return info(code).severity == Severity::kError; };
    return {std::ranges::count_if(faults, is_error), faults.size()};
}

bool is_form_of(const Row& row, const FormContext& context) {
    try {
        parse_form(row.form(), context);
        return true;
    } catch (const std::invalid_argument&) {
        return false;
    }
}

class ExactMatchFinder {
public:
    ExactMatchFinder(const Chain& chain, const Catalog& catalog, const TagRules& tags,
                     std::span<const StringState> states)
        : chain_(chain), own_(chain.front()), catalog_(catalog), tags_(tags), states_(states) {}

    ExactMatches find() {
        std::vector<std::size_t> untranslated;
        for (std::size_t index = 0; index < states_.size(); ++index) {
            if (can_take_a_match(index)) {
                untranslated.push_back(index);
            }
        }
        ExactMatches exact_matches;
        if (!untranslated.empty()) {
            index_live_labels();
            index_retired_labels();
        }
        for (const std::size_t index : untranslated) {
            if (std::optional<ExactMatch> match = find_for(index)) {
                exact_matches.emplace(index, std::move(*match));
            }
        }
        return exact_matches;
    }

private:
    /// The best of the live labels with one source. Only a name has cases and a gender.
    struct LiveLabels {
        std::optional<std::size_t> name;
        std::optional<std::size_t> other;
    };

    struct RetiredLabels {
        RowSpan first;
        std::deque<RowSpan> untaken;
    };

    bool can_take_a_match(std::size_t index) const {
        const CheckedString& string = catalog_.strings[index];
        const RowSpan rows = string.origin > 0 ? own_.find(string.id(), index) : RowSpan();
        return string.origin > 0 && !has_translation(rows) &&
               std::ranges::none_of(rows, was_emptied);
    }

    void index_live_labels() {
        for (std::size_t index = 0; index < states_.size(); ++index) {
            const CheckedString& string = catalog_.strings[index];
            if (string.origin > 0 || states_[index].standing != Standing::kDone) {
                continue;
            }
            LiveLabels& labels = live_[source_key_of(string)];
            std::optional<std::size_t>& best = string.is_name ? labels.name : labels.other;
            if (!best ||
                rank_of_faults(states_[index].faults) < rank_of_faults(states_[*best].faults)) {
                best = index;
            }
        }
    }

    void index_retired_labels() {
        for (const RowSpan rows : own_.labels()) {
            if (!chain_.back().find(rows[0].id).empty()) {
                continue;
            }
            std::set<std::string_view> sources;
            for (const Row& row : rows) {
                if (is_wording(row)) {
                    sources.insert({with_its_source(row).source, row.source_plural});
                }
            }
            sources.erase("");
            for (const std::string_view source : sources) {
                retired_.try_emplace(source, rows).first->second.untaken.push_back(rows);
            }
        }
    }

    /// A region that shows its parent's text needs no other, but keeps its own through a rename.
    std::optional<ExactMatch> find_for(std::size_t index) {
        const CheckedString& string = catalog_.strings[index];
        const std::vector<RetiredLabels*> retired = retired_with_source_of(string);
        for (RetiredLabels* labels : retired) {
            if (std::optional<ExactMatch> match = take_for_rename(*labels, string)) {
                return match;
            }
        }
        if (states_[index].standing == Standing::kDone) {
            return std::nullopt;
        }
        std::optional<ExactMatch> match = find_live(string);
        for (const RetiredLabels* labels : retired) {
            if (!match || !match->faults.empty()) {
                const std::optional<ExactMatch> other = fit_retired(labels->first, string);
                match = other ? other : match;
            }
        }
        return match;
    }

    std::vector<RetiredLabels*> retired_with_source_of(const CheckedString& string) {
        std::vector<RetiredLabels*> found;
        for (const Row& row : retired_.empty() ? RowSpan() : string.source_rows) {
            for (const std::string_view text : {row.text, row.message}) {
                const auto labels = retired_.find(text);
                if (labels != retired_.end() && is_wording(row) && serves_any_number(row)) {
                    found.push_back(&labels->second);
                }
            }
        }
        return found;
    }

    /// Labels that were renamed together keep their order, so the first goes to the first.
    std::optional<ExactMatch> take_for_rename(RetiredLabels& labels, const CheckedString& string) {
        std::deque<RowSpan>& untaken = labels.untaken;
        for (std::size_t index = 0; index < std::min(untaken.size(), kMostRetiredTries); ++index) {
            const RowSpan rows = untaken[index];
            std::optional<ExactMatch> match = fit_retired(rows, string);
            if (match && match->rows.size() == rows.size() &&
                renamed_.insert(rows[0].id.value).second) {
                untaken.erase(untaken.begin() + static_cast<std::ptrdiff_t>(index));
                match->is_rename = true;
                return match;
            }
        }
        return std::nullopt;
    }

    std::optional<ExactMatch> find_live(const CheckedString& string) {
        const auto found = live_.find(source_key_of(string));
        if (found == live_.end()) {
            return std::nullopt;
        }
        const auto [name, other] = found->second;
        std::optional<ExactMatch> best;
        for (const std::optional<std::size_t> index :
             {string.is_name ? name : other, string.is_name ? other : name}) {
            std::optional<ExactMatch> match =
                index ? fit(catalog_.strings[*index].rows, string) : std::nullopt;
            if (index && match &&
                (!best || rank_of_faults(states_[*index].faults) < rank_of_faults(best->faults))) {
                match->faults = states_[*index].faults;
                best = std::move(match);
            }
        }
        return best;
    }

    /// The build does not check a retired label's rows, so this checks them before they are reused.
    std::optional<ExactMatch> fit_retired(RowSpan rows, const CheckedString& string) {
        const auto is_current = [&](const Row& it) { return translates(it, string.source_rows); };
        const bool is_valid = std::ranges::all_of(rows, is_current) &&
                              damage_.find_faults(own_, rows, string.source_rows).empty();
        return is_valid ? fit(rows, string) : std::nullopt;
    }

    /// Leaves out the forms that the string cannot have, such as a name's cases.
    std::optional<ExactMatch> fit(RowSpan rows, const CheckedString& string) {
        ExactMatch match{.own_grammar = own_grammar_of(rows)};
        const Signature of_source =
            read_signature(string.source_rows, string.is_name, catalog_.grammars.back(), tags_);
        Signature signature = widen_signature(of_source, rows, tags_).value_or(of_source);
        signature.styles = &catalog_.styles;
        const FormContext context{
            signature, match.own_grammar ? *match.own_grammar : catalog_.grammars.front(), tags_};
        std::ranges::copy_if(rows, std::back_inserter(match.rows), [&](const Row& it) {
            return !is_wording(it) || is_form_of(it, context);
        });
        if (!signature.is_valid) {
            return std::nullopt;
        }
        const ReadForms read =
            read_forms(match.rows, Origin::kTranslation, context, catalog_.name_genders);
        return read.usable && !read.forms.empty() ? std::optional(match) : std::nullopt;
    }

    std::shared_ptr<const Grammar> own_grammar_of(RowSpan rows) {
        const std::string_view rules = plural_rules_of(rows);
        std::shared_ptr<const Grammar>& grammar = grammars_[rules];
        if (!grammar && !rules.empty()) {
            grammar = std::make_shared<Grammar>(
                with_plurals(catalog_.grammars.front(), parse_plural_rules(rules)));
        }
        return grammar;
    }

    const Chain& chain_;
    const LanguageRows& own_;
    const Catalog& catalog_;
    const TagRules& tags_;
    std::span<const StringState> states_;
    DamageCheck damage_{chain_};
    tsl::robin_map<std::string, LiveLabels> live_;
    std::map<std::string_view, RetiredLabels> retired_;
    std::set<std::uint64_t> renamed_;
    std::map<std::string_view, std::shared_ptr<const Grammar>> grammars_;
};

}  // namespace

std::string source_key_of(const CheckedString& string) {
    if (string.source_rows.size() == 1 && string.source_rows[0].form().empty()) {
        return std::string(string.source_rows[0].text);
    }
    std::set<std::string> forms;
    for (const Row& row : string.source_rows) {
        const std::vector<std::string> words = sorted_form_words(row.form());
        if (is_wording(row)) {
            forms.insert(words.empty() ? std::string(row.text)
                                       : fmt::format("{}\x01{}", fmt::join(words, "#"), row.text));
        }
    }
    return fmt::to_string(fmt::join(forms, "\x02"));
}

bool has_translation(RowSpan rows) {
    return std::ranges::any_of(rows, [](const Row& it) { return it.refused || is_wording(it); });
}

ExactMatches find_exact_matches(const Chain& chain, const Catalog& catalog, const TagRules& tags,
                                std::span<const StringState> states) {
    return ExactMatchFinder(chain, catalog, tags, states).find();
}

}  // namespace kiln::pipeline
