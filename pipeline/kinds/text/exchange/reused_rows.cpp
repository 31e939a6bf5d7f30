#include "pipeline/kinds/text/exchange/reused_rows.h"

#include <algorithm>

#include "pipeline/kinds/text/merging/plain_merge.h"
#include "pipeline/kinds/text/merging/remarks.h"
#include "pipeline/kinds/text/merging/row_memory.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

std::string_view join_remarks(std::string_view first, std::string_view second, KeptTexts& kept) {
    std::string lines(has_ink(first) ? first : "");
    add_remark(lines, second);
    return lines.empty() ? "" : std::string_view(kept.emplace_back(std::move(lines)));
}

/// Returns a history that has seen all that either has.
CellHistory join_histories(CellHistory first, const CellHistory& second) {
    std::vector<std::uint32_t> edits;
    std::ranges::set_union(first.edits, second.edits, std::back_inserter(edits));
    first.edits = std::move(edits);
    first.origins.insert(first.origins.end(), second.origins.begin(), second.origins.end());
    first.value = first.value != 0 ? first.value : second.value;
    return first;
}

/// A row on its way to another label.
struct ReusedRow {
    Row row;
    RowMemory memory;
};

ReusedRow copy_of_live(const Row& match, bool with_gender) {
    ReusedRow copy{{.label = match.label,
                    .key_size = match.key_size,
                    .text = match.text,
                    .dialect = match.dialect,
                    .plural_rules = match.plural_rules,
                    .message = match.message,
                    .gender = with_gender ? match.gender : ""}};
    for (const Field field : {Field::kText, Field::kGender}) {
        copy.memory[field].value = digest_of_field(copy.row, field);
    }
    return copy;
}

ReusedRow copy_of_renamed(const Row& match, bool with_gender) {
    ReusedRow copy{match, current_memory(match)};
    copy.row.source = copy.row.earlier_source = "";
    copy.row.file = "";  // What was wrong with the old label is not wrong with this one.
    copy.memory.old_labels.push_back(match.id.value);
    if (!with_gender) {
        copy.row.gender = "";
        copy.memory[Field::kGender] = {};
    }
    return copy;
}

/// A translator may have left a note or a gender in a row without a text.
void add_own_row(const Row& own, ReusedRow& copy, KeptTexts& kept) {
    Row& row = copy.row;
    row.draft = own.draft;
    row.gender = has_ink(own.gender) ? own.gender : row.gender;
    row.status = join_remarks(own_status(own.status), own_status(row.status), kept);
    row.notes = join_remarks(own.notes, row.notes, kept);
    row.dismissed = join_remarks(own.dismissed, row.dismissed, kept);
    const RowMemory memory = current_memory(own);
    for (const Field field : {Field::kGender, Field::kStatus, Field::kNotes, Field::kDismissed}) {
        copy.memory[field] = join_histories(memory[field], copy.memory[field]);
    }
    std::ranges::copy(memory.old_labels, std::back_inserter(copy.memory.old_labels));
}

/// The mark takes the Status cell, so a status of the translator's own moves to the notes.
void mark_as_reused(Row& row, KeptTexts& kept) {
    if (row.has_text() && !is_gender_row(row)) {
        row.notes = join_remarks(row.notes, own_status(row.status), kept);
        row.status = kReusedStatus;
    }
}

}  // namespace

std::vector<Row> make_reused_rows(const CheckedString& string, const ExactMatch& match,
                                  RowSpan own_rows, KeptTexts& kept) {
    const bool with_gender =
        (match.is_rename || string.is_name) && find_gender_row(own_rows) == nullptr;
    std::vector<Row> others(own_rows.begin(), own_rows.end());
    std::vector<Row> rows;
    for (const Row& it : match.rows) {
        const bool is_needed = match.is_rename || it.has_text() || has_ink(it.gender);
        if (!is_needed || (is_gender_row(it) && !with_gender)) {
            continue;
        }
        ReusedRow copy =
            match.is_rename ? copy_of_renamed(it, with_gender) : copy_of_live(it, with_gender);
        relabel(copy.row, string.id(), string.label(), kept);
        const auto own = std::ranges::find(others, form_key_of(copy.row), form_key_of);
        if (own != others.end()) {
            add_own_row(*own, copy, kept);
            others.erase(own);
        }
        mark_as_reused(copy.row, kept);
        copy.row.memory = kept.emplace_back(to_text(copy.memory));
        rows.push_back(copy.row);
    }
    rows.insert(rows.end(), others.begin(), others.end());
    return rows;
}

}  // namespace kiln::pipeline
