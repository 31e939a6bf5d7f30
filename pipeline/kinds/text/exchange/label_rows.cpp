#include "pipeline/kinds/text/exchange/label_rows.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/kinds/text/exchange/reused_rows.h"
#include "pipeline/kinds/text/merging/remarks.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Keeps a translator's remark whose own cell is taken, or does not exist.
void move_to_own_notes(std::string_view remark, ExportRow& row) {
    if (has_ink(remark)) {
        add_remark(row.own_notes, remark);
        CellHistory& notes = row.memory[Field::kNotes];
        notes = notes.after(digest_of_cell(trim(row.own_notes)));
    }
}

void fill_from(const Row& own, ExportRow& row) {
    row.memory = current_memory(own);
    row.dismissed = own.dismissed;
    row.own_notes = own.notes;
    row.own_label = own.label;
    add_remark(row.notes, has_ink(own.draft) ? fmt::format("Unfinished: {}", own.draft) : "");
    if (const std::string_view status = own_status(own.status); own.has_text() || !status.empty()) {
        row.status = status;
    }
    row.translation = own.has_text() ? own.text : "";
}

void mark_if_stale(const Row& own, RowSpan source_rows, ExportRow& row) {
    if (is_stale(own, source_rows)) {
        move_to_own_notes(own_status(own.status), row);
        const bool is_reused = canonical(trim(own.status)) == kReusedStatus;
        row.status = is_reused && !has_old_source(own, source_rows) ? kReusedStatus : kStaleStatus;
        row.earlier_source = has_old_source(own, source_rows) ? own.source : own.earlier_source;
    }
}

bool holds_work(const Row& row) {
    return (row.has_text() || has_ink(row.notes) || !own_status(row.status).empty()) &&
           !is_gender_row(row);
}

/// A label's gender goes into its first row.
void put_gender(RowSpan own_rows, ExportRow& row) {
    const Row* given = find_gender_row(own_rows);
    row.gender = gender_in(given);
    row.takes_gender = given != nullptr;
    const auto has_row = std::ranges::find_if(own_rows, is_gender_row);
    if (const Row* holder = given != nullptr || has_row == own_rows.end() ? given : &*has_row) {
        row.memory[Field::kGender] =
            current_memory(*holder)[is_gender_row(*holder) ? Field::kText : Field::kGender];
    }
    if (has_row != own_rows.end()) {
        move_to_own_notes(has_row->notes, row);
        move_to_own_notes(own_status(has_row->status), row);
    }
}

/// A translation keeps the plural rules that it came with.
const Grammar& own_grammar(const Catalog& catalog, RowSpan own_rows, const ExactMatch* match) {
    if (match != nullptr && match->own_grammar) {
        return *match->own_grammar;
    }
    const auto found = catalog.own_grammars.find({0, plural_rules_of(own_rows)});
    return found != catalog.own_grammars.end() ? found->second : catalog.grammars.front();
}

/// The rows of one label.
class LabelExport {
public:
    /// `match` is the translation that it reuses, or null.
    LabelExport(const CheckedString& string, const LanguageState& state, const TagRules& tags,
                const ExactMatch* match)
        : string_(string),
          reused_from_(match != nullptr ? match->rows[0].base_label() : ""),
          own_rows_(take_rows(state.chain.front().find(string.id()), match)),
          source_signature_(read_signature(string.source_rows, string.is_name,
                                           state.catalog.grammars.back(), tags)),
          signature_(
              widen_signature(source_signature_, own_rows_, tags).value_or(source_signature_)),
          context_{signature_, own_grammar(state.catalog, own_rows_, match), tags},
          source_forms_(read_forms(string.source_rows, Origin::kSource,
                                   {source_signature_, state.catalog.grammars.back(), tags}, {})
                            .forms),
          inherits_(string.origin > 0 && !state.catalog.fell_back(string)) {
        for (const Row& row : own_rows_) {
            own_selectors_.push_back(selectors_of(row));
        }
    }

    std::vector<ExportRow> make(const FormOffers& offers) {
        std::vector<ExportRow> rows;
        for (const OfferedForm& form : offers.for_label(string_, source_forms_, context_)) {
            ExportRow& row = rows.emplace_back(blank_row(form.selectors));
            const bool is_needed =
                form.is_required && string_.origin > 0 && !inherits_ && reused_rows_.empty();
            row.status = is_needed ? kNewStatus : kOptionalStatus;
            if (const Row* own = take_own_row(form.selectors)) {
                fill_from(*own, row);
                mark_if_stale(*own, string_.source_rows, row);
            }
        }
        for (const Row& own : own_rows_) {
            if (!taken_.contains(&own) && holds_work(own)) {
                ExportRow& row =
                    rows.emplace_back(blank_row(selectors_of(own).value_or(Selectors())));
                row.label = fmt::format("{}{}{}", string_.label(), own.form().empty() ? "" : "#",
                                        own.form());
                fill_from(own, row);
                mark_if_stale(own, string_.source_rows, row);
            }
        }
        const std::string_view plural_rules =
            context_.grammar.has_own_plurals ? plural_rules_of(own_rows_) : "";
        for (ExportRow& row : rows) {
            row.plural_rules = plural_rules;
            row.memory[Field::kGender] = {};
        }
        add_gender(offers, rows.front());
        note_reuse(rows);
        return rows;
    }

private:
    RowSpan take_rows(RowSpan own_rows, const ExactMatch* match) {
        if (match == nullptr) {
            return own_rows;
        }
        reused_rows_ = make_reused_rows(string_, *match, own_rows, kept_);
        return reused_rows_;
    }

    void note_reuse(std::span<ExportRow> rows) const {
        for (ExportRow& row : rows) {
            if (row.status == kReusedStatus && !reused_from_.empty()) {
                add_remark(row.notes, fmt::format("Reused from {}", reused_from_));
            }
        }
    }

    std::optional<Selectors> selectors_of(const Row& row) const {
        try {
            return is_gender_row(row) ? std::nullopt
                                      : std::optional(parse_form(row.form(), context_));
        } catch (const std::invalid_argument&) {
            return std::nullopt;
        }
    }

    const Row* take_own_row(const Selectors& selectors) {
        const auto found = std::ranges::find(own_selectors_, std::optional(selectors));
        if (found == own_selectors_.end()) {
            return nullptr;
        }
        return *taken_.insert(&own_rows_[found - own_selectors_.begin()]).first;
    }

    /// Returns a plural's first numbers, except those that the source has rows for.
    std::vector<Number> numbers_of(const Selector& selector) const {
        return first_numbers(context_.grammar.reach(context_.rule_of(selector.tag)),
                             plural_named(selector.word).value_or(Plural::kOther),
                             exact_numbers(source_forms_, selector.tag));
    }

    /// Returns the one of `forms` that a row with these selectors translates. English "an apple"
    /// does not suit Russian #one, which also serves 21 and must show that.
    const TextForm* closest_form(Selectors selectors, std::span<const TextForm> forms) const {
        std::erase_if(selectors, [&](const Selector& it) {
            return it.question == Question::kPlural && numbers_of(it).size() > 1;
        });
        const TextForm* usual = nullptr;
        for (const TextForm& form : forms) {
            if (serves(form.selectors, selectors)) {
                return &form;
            }
            const auto is_met = [&](const Selector& it) {
                return it.word == "other" || serves({it}, selectors);
            };
            usual = usual == nullptr && std::ranges::all_of(form.selectors, is_met) ? &form : usual;
        }
        return usual != nullptr || forms.empty() ? usual : &forms.back();
    }

    ExportRow blank_row(const Selectors& selectors) const {
        const TextForm* source = closest_form(selectors, source_forms_);
        ExportRow row{
            .label = fmt::format("{}{}", string_.label(), spell_form(selectors, context_)),
            .source = std::string(source != nullptr ? source->row->text : "")};
        add_remark(row.notes, string_.source_rows[0].notes);
        add_remark(row.notes, source != nullptr ? source->row->notes : "");
        for (const Selector& selector : selectors) {
            add_remark(row.notes, explain(selector));
        }
        if (inherits_) {
            add_remark(row.notes, fmt::format("If left empty: {}",
                                              closest_form(selectors, string_.forms)->row->text));
        }
        return row;
    }

    std::string explain(const Selector& it) const {
        if (it.question == Question::kCase) {
            return fmt::format("For a tag that ends in :{}>", it.word);
        }
        const TagRule& rule = context_.rule_of(it.tag);
        const std::string value =
            it.question == Question::kPlural ? list_numbers(numbers_of(it), rule) : it.word;
        const std::string tag = it.tag == kCounterTag ? "the number before it" : rule.spell(it.tag);
        return value.empty() ? "" : fmt::format("When {} is {}", tag, value);
    }

    void add_gender(const FormOffers& offers, ExportRow& row) const {
        put_gender(own_rows_, row);
        row.takes_gender = !row.gender.empty() || (string_.is_name && !offers.genders().empty());
        if (string_.is_name && !offers.genders().empty()) {
            add_remark(row.notes, fmt::format("Gender: {}", fmt::join(offers.genders(), ", ")));
        }
    }

    const CheckedString& string_;
    std::string_view reused_from_;
    KeptTexts kept_;
    std::vector<Row> reused_rows_;
    RowSpan own_rows_;
    Signature source_signature_;
    Signature signature_;
    FormContext context_;
    std::vector<TextForm> source_forms_;
    bool inherits_;
    std::vector<std::optional<Selectors>> own_selectors_;
    std::set<const Row*> taken_;
};

}  // namespace

std::vector<ExportRow> make_label_rows(const CheckedString& string, const LanguageState& state,
                                       const TagRules& tags, const FormOffers& offers,
                                       const ExactMatch* match) {
    return LabelExport(string, state, tags, match).make(offers);
}

void add_retired_rows(RowSpan rows, std::vector<ExportRow>& retired) {
    const std::size_t first = retired.size();
    for (const Row& own : rows) {
        if (holds_work(own)) {
            ExportRow& row = retired.emplace_back(std::string(own.label), std::string(own.source));
            fill_from(own, row);
            row.status = needs_review(own.status) ? own.status : own_status(own.status);
            row.earlier_source = own.earlier_source;
            row.plural_rules = own.plural_rules;
            row.memory.exact_id = own.id == own.exact_id ? own.id : LabelId();
            row.memory[Field::kGender] = {};
        }
    }
    if (retired.size() == first && find_gender_row(rows) != nullptr) {
        retired.emplace_back(std::string(rows[0].base_label()));
    }
    if (retired.size() > first) {
        put_gender(rows, retired[first]);
    }
}

}  // namespace kiln::pipeline
