#include "pipeline/kinds/text/exchange/long_cells.h"

#include <fmt/format.h>

#include <array>
#include <optional>

#include "formats/xlsx/xlsx_writer.h"
#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/sheets/long_text_stub.h"

namespace kiln::pipeline {
namespace {

struct CheckedCell {
    std::string_view name;
    std::string ExportRow::* text;
    std::optional<Field> field;  ///< A cell that is only there to be read has none.
};

constexpr auto kCheckedCells = std::to_array<CheckedCell>({
    {"source text", &ExportRow::source},
    {"note", &ExportRow::notes},
    {"earlier source", &ExportRow::earlier_source},
    {"translation", &ExportRow::translation, Field::kText},
    {"gender", &ExportRow::gender, Field::kGender},
    {"status", &ExportRow::status, Field::kStatus},
    {"translator's note", &ExportRow::own_notes, Field::kNotes},
    {"list of dismissed warnings", &ExportRow::dismissed, Field::kDismissed},
});

std::string start_of_label(std::string_view label) {
    constexpr std::size_t kShownCharacters = 40;
    return fmt::format("{}…", first_characters(label, kShownCharacters));
}

std::string describe_long_cell(std::string_view name, std::string_view label) {
    return fmt::format(
        "the {} of \"{}\" is over the 32,767 characters that a cell holds, so this workbook lacks "
        "it; keep the file that has it, and split the text or export with --format xliff",
        name, label);
}

void empty_cell(ExportRow& row, const CheckedCell& cell, Field field) {
    (row.*cell.text).clear();
    row.memory[field] = {};
    if (field == Field::kText) {
        row.status = own_status(row.status);
        row.has_faulty_translation = true;
        row.problems =
            "The translation is too long for a cell, and stays in the game. Leave this empty";
    }
}

}  // namespace

std::string as_cell(const std::string& text) {
    return formats::fits_in_cell(text) ? text : stub_for(text);
}

std::vector<Diagnostic> leave_out_long_cells(Export& content, const std::string& path) {
    std::vector<Diagnostic> faults;
    const auto report = [&](std::string_view name, const std::string& label) {
        faults.push_back({.code = Code::kCellTooLong,
                          .message = describe_long_cell(name, label),
                          .file = path,
                          .label = label,
                          .language = content.language});
    };
    const auto has_long_label = [](const ExportRow& it) {
        return !formats::fits_in_cell(it.label);
    };
    for (std::vector<ExportRow>* rows : {&content.rows, &content.retired}) {
        for (ExportRow& row : *rows) {
            if (has_long_label(row)) {
                report("label", start_of_label(row.label));
                continue;
            }
            for (const CheckedCell& cell : kCheckedCells) {
                if (formats::fits_in_cell(row.*cell.text)) {
                    continue;
                }
                report(cell.name, row.label);
                if (cell.field) {
                    empty_cell(row, cell, *cell.field);
                }
            }
        }
        std::erase_if(*rows, has_long_label);
    }
    return faults;
}

}  // namespace kiln::pipeline
