#include "pipeline/kinds/text/sheets/edit_check.h"

#include <fmt/format.h>

#include "formats/bytes/lines.h"
#include "kiln/checksum.h"

namespace kiln::pipeline {

void EditCheck::add(const Row& row) {
    add(row.label, row.refused ? "refused" : row.text);
    add(row.label, row.draft);
    add(row.label, row.gender);
    add(row.label, row.notes);
    add(row.label, row.dismissed);
    add(row.label, needs_review(row.status) ? row.status : own_status(row.status));
}

std::string EditCheck::text() const { return fmt::format("{:08x}", sum_ >> 32); }

void EditCheck::add(std::string_view label, std::string_view cell) {
    if (!cell.empty()) {
        std::string normal(cell);
        formats::normalize_line_ends(normal);
        sum_ += checksum(bytes_of(normal)) * (labelled_row(label).id.value | 1);
    }
}

}  // namespace kiln::pipeline
