#include "pipeline/kinds/text/exchange/export_rows.h"

#include <set>
#include <utility>

#include "pipeline/kinds/text/exchange/label_rows.h"
#include "pipeline/kinds/text/exchange/match_column.h"
#include "pipeline/kinds/text/exchange/platform_rooms.h"

namespace kiln::pipeline {
namespace {

/// A renamed label is left out only if its new one is in this export.
std::vector<ExportRow> make_retired(const Chain& chain, const ExportPlan& plan) {
    std::set<std::uint64_t> renamed;
    for (const auto& [index, match] : plan.exact_matches) {
        if (match.is_rename && plan.is_chosen[index]) {
            renamed.insert(match.rows[0].id.value);
        }
    }
    std::vector<ExportRow> retired;
    for (const RowSpan rows : chain.front().labels()) {
        if (chain.back().find(rows[0].id).empty() && !renamed.contains(rows[0].id.value)) {
            add_retired_rows(rows, retired);
        }
    }
    return retired;
}

}  // namespace

Row as_read(const ExportRow& row) {
    Row read = labelled_row(row.label);
    read.text = row.translation;
    read.dialect.is_literal = true;
    read.gender = row.gender;
    read.status = row.status;
    read.notes = row.own_notes;
    read.dismissed = row.dismissed;
    return read;
}

RowMemory memory_as_sent(const ExportRow& row) {
    RowMemory memory = row.memory;
    const Row read = as_read(row);
    for (const Field field : kFields) {
        memory[field].value = digest_of_field(read, field);
    }
    memory.is_marked = needs_review(row.status);
    memory.fixed_cells = 0;
    return memory;
}

Export make_export(const ProjectStrings& project, const LanguageState& state,
                   const ExportPlan& plan) {
    const Catalog& catalog = state.catalog;
    const PlatformRooms rooms(project, catalog);
    const FormOffers offers(catalog);

    Export result{catalog.language, catalog.grammars.front().right_to_left};
    result.source_language = project.source();
    result.tags = &project.tags();
    std::vector<ExportRow> translated;
    for (std::size_t index = 0; index < catalog.strings.size(); ++index) {
        const auto found = plan.exact_matches.find(index);
        const ExactMatch* match = found != plan.exact_matches.end() ? &found->second : nullptr;
        for (ExportRow& row :
             make_label_rows(catalog.strings[index], state, project.tags(), offers, match)) {
            row.limits = rooms.describe(index);
            row.length_limits = rooms.tightest_limits(index);
            row.source_rows = catalog.strings[index].source_rows;
            if (plan.standings[index] == Standing::kDone) {
                translated.push_back({row.label, row.source, row.translation});
            }
            if (plan.is_chosen[index]) {
                result.rows.push_back(std::move(row));
            }
        }
    }
    std::vector<ExportRow> retired = make_retired(state.chain, plan);
    if (plan.offers_near_matches) {
        translated.insert(translated.end(), retired.begin(), retired.end());
        offer_near_matches(translated, project.tags(), result.rows);
    }
    if (!plan.is_partial) {
        result.retired = std::move(retired);
    }
    return result;
}

}  // namespace kiln::pipeline
