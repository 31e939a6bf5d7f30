#include "pipeline/kinds/text/exchange/export_file.h"

#include <fmt/chrono.h>

#include <chrono>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/excel_xml/excel_xml_writer.h"
#include "formats/po/po.h"
#include "formats/workbook/workbook.h"
#include "formats/xlsx/xlsx_writer.h"
#include "pipeline/kinds/text/exchange/additions.h"
#include "pipeline/kinds/text/exchange/long_cells.h"
#include "pipeline/kinds/text/exchange/xliff_export.h"
#include "pipeline/kinds/text/libraries/po_rows.h"
#include "pipeline/kinds/text/quality/dismissal.h"
#include "pipeline/kinds/text/sheets/edit_check.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

ExportMark mark_of(const Export& content, const std::string& time) {
    EditCheck check;
    for (const auto* rows : {&content.rows, &content.retired}) {
        for (const ExportRow& row : *rows) {
            check.add(as_read(row));
        }
    }
    return {content.language, time, check.text()};
}

/// A PO file has no place for a status of the translator's own.
void fit_statuses_to_po(std::vector<ExportRow>& rows) {
    for (ExportRow& row : rows) {
        if (needs_review(row.status)) {
            row.status = row.status == kReusedStatus ? kReusedStatus : kStaleStatus;
        } else if (!own_status(row.status).empty()) {
            row.status = "";
        }
        row.memory[Field::kStatus] = {};
        row.dismissed = dismissed_by_flags(flags_for_dismissed(row.dismissed));
    }
}

struct ExportColumn {
    formats::HandOutColumn column;
    std::string ExportRow::* field;
    bool is_always_there = true;
};

std::set<std::size_t> faulty_rows(const std::vector<ExportRow>& rows, bool ExportRow::* is_faulty) {
    std::set<std::size_t> faulty;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        if (rows[index].*is_faulty) {
            faulty.insert(index);
        }
    }
    return faulty;
}

void add_memory_column(const std::vector<ExportRow>& rows, formats::HandOutSheet& sheet) {
    std::vector<bool> is_fixed;
    for (const formats::HandOutColumn& column : sheet.columns) {
        is_fixed.push_back(is_fixed_column(column.heading));
    }
    for (std::size_t index = 0; index < rows.size(); ++index) {
        RowMemory memory = memory_as_sent(rows[index]);
        for (std::size_t column = 0; column < is_fixed.size(); ++column) {
            memory.fixed_cells += is_fixed[column] ? digest_of_cell(sheet.rows[index][column]) : 0;
        }
        sheet.rows[index].push_back(to_text(memory));
    }
    sheet.columns.push_back({.heading = "Kiln memory", .hidden = true});
}

/// Returns the columns that a sheet has, except the hidden one of its memory.
std::vector<ExportColumn> columns_of(const Export& content, bool is_retired) {
    const bool editable = !is_retired;
    const std::vector<ExportRow>& rows = is_retired ? content.retired : content.rows;
    // The heading keeps the language for a translator who deletes the first row.
    const std::string translation = fmt::format("Translation ({})", content.language);
    const bool has_warnings = std::ranges::any_of(rows, offers_dismissal, &ExportRow::problems);
    std::vector<ExportColumn> columns{
        {{"Label", 28}, &ExportRow::label},
        {{"Source", 45}, &ExportRow::source},
        {{translation, 45, editable, content.right_to_left,
          faulty_rows(rows, &ExportRow::has_faulty_translation)},
         &ExportRow::translation},
        {{"Problems", 45}, &ExportRow::problems, false},
        {{"Near match", 45}, &ExportRow::near_match, false},
        {{"Dismissed", 18, editable}, &ExportRow::dismissed, has_warnings},
        {{"Terms", 30}, &ExportRow::terms, false},
        {{"Gender", 11, editable, false, faulty_rows(rows, &ExportRow::has_faulty_gender)},
         &ExportRow::gender},
        {{"Status", 10, editable}, &ExportRow::status},
        {{"Notes", 40}, &ExportRow::notes, editable},
        {{"Limits", 44}, &ExportRow::limits, editable},
        {{"Earlier source", 45}, &ExportRow::earlier_source, false},
        {{"Own notes", 30, editable}, &ExportRow::own_notes, editable},
        {{"Plural rules", 12}, &ExportRow::plural_rules, false}};
    std::erase_if(columns, [&](const ExportColumn& it) {
        const auto is_filled = [&](const ExportRow& row) { return !(row.*it.field).empty(); };
        return !it.is_always_there && std::ranges::none_of(rows, is_filled);
    });
    return columns;
}

/// Returns the number of the Gender column, counted from 1.
std::uint32_t gender_column_of(const Export& content, bool is_retired) {
    const std::vector<ExportColumn> columns = columns_of(content, is_retired);
    const auto found = std::ranges::find(columns, &ExportRow::gender, &ExportColumn::field);
    return static_cast<std::uint32_t>(found - columns.begin()) + 1;
}

std::string sheet_name(bool is_retired) { return is_retired ? "Retired" : "Strings"; }

formats::HandOutSheet make_sheet(const Export& content, const ExportMark& mark) {
    const std::vector<ExportRow>& rows = mark.retired ? content.retired : content.rows;
    formats::HandOutSheet sheet{sheet_name(mark.retired), {to_text(mark)}};
    sheet.rows.resize(rows.size());
    for (const ExportColumn& it : columns_of(content, mark.retired)) {
        sheet.columns.push_back(it.column);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            sheet.rows[index].push_back(as_cell(rows[index].*it.field));
        }
    }
    add_memory_column(rows, sheet);
    return sheet;
}

formats::HandOut make_hand_out(const Export& content, ExportMark mark) {
    formats::HandOut sheets{make_sheet(content, mark)};
    if (!content.retired.empty()) {
        mark.retired = true;
        sheets.push_back(make_sheet(content, mark));
    }
    if (!content.left_out.empty()) {
        sheets.push_back({std::string(kLeftOutSheet),
                          {"Your file has cells that could not be used"},
                          {{"Problem", 120}}});
        for (const std::string& message : content.left_out) {
            sheets.back().rows.push_back({as_cell(message)});
        }
    }
    return sheets;
}

/// A writer's note must not be read back as one of Kiln's.
std::string with_lookalikes_quoted(std::string notes) {
    formats::normalize_line_ends(notes);
    std::string quoted;
    for (std::string_view rest = notes; !rest.empty();) {
        const std::string_view line = formats::take_line(rest);
        const bool is_lookalike =
            trim(line).starts_with(kPluralRulesNote) || trim(line).starts_with(kMemoryNote);
        quoted.append(quoted.empty() ? "" : "\n").append(is_lookalike ? "> " : "").append(line);
    }
    return quoted;
}

void add_entries(const ExportRow& row, bool retired, formats::PoFile& po) {
    std::string notes = with_lookalikes_quoted(row.notes);
    notes += (notes.empty() || row.limits.empty() ? "" : "\n") + row.limits;
    notes += row.status == kOptionalStatus ? "\nMay be left empty" : "";
    notes += row.status == kReusedStatus ? fmt::format("\n{}{}", kMarkNote, row.status) : "";
    notes += row.near_match.empty() ? "" : "\nNear match, " + row.near_match;
    notes += row.terms.empty() ? "" : "\nTerms:\n" + row.terms;
    notes += row.problems.empty() ? "" : "\nProblem: " + row.problems;
    notes +=
        row.plural_rules.empty() ? "" : fmt::format("\n{}{}", kPluralRulesNote, row.plural_rules);
    RowMemory memory = memory_as_sent(row);
    const RowMemory of_gender = take_gender_memory(memory);
    notes += fmt::format("\n{}{}", kMemoryNote, to_text(memory));
    po.entries.push_back({.context = row.label,
                          .id = row.source,
                          .translations = {{0, row.translation}},
                          .comments = row.own_notes,
                          .notes = notes.substr(notes.starts_with('\n') ? 1 : 0),
                          .previous_id = row.earlier_source,
                          .flags = flags_for_dismissed(row.dismissed),
                          .fuzzy = needs_review(row.status),
                          .obsolete = retired});
    if (row.takes_gender) {
        po.entries.push_back(
            {.context = fmt::format("{}#{}", labelled_row(row.label).base_label(), kGenderForm),
             .id = fmt::format("The gender of \"{}\"", row.source),
             .translations = {{0, row.gender}},
             .notes = fmt::format("Its name in English, such as masculine or feminine\n{}{}",
                                  kMemoryNote, to_text(of_gender)),
             .obsolete = retired});
    }
}

/// Each form is an entry of its own, since gettext's plurals have no room for genders and cases.
formats::PoFile make_po(const Export& content, const ExportMark& mark) {
    std::string language = content.language;
    std::ranges::replace(language, '-', '_');
    formats::PoFile po{
        fmt::format("Language: {}\nMIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\n"
                    "Content-Transfer-Encoding: 8bit\n{}: {}\n",
                    language, kPoMarkField, to_text(mark))};
    for (const ExportRow& row : content.rows) {
        add_entries(row, false, po);
    }
    for (const ExportRow& row : content.retired) {
        add_entries(row, true, po);
    }
    return po;
}

}  // namespace

CellNamer::CellNamer(const Export& content)
    : gender_column_(gender_column_of(content, false)),
      retired_gender_column_(gender_column_of(content, true)) {}

WorkbookCell CellNamer::name(const ExportCell& cell) const {
    constexpr std::uint32_t kFirstRow = 3;  // Below the title and the headings.
    constexpr std::uint32_t kTranslationColumn = 3;
    const std::uint32_t gender_column = cell.is_retired ? retired_gender_column_ : gender_column_;
    return {sheet_name(cell.is_retired),
            formats::cell_name({kFirstRow + static_cast<std::uint32_t>(cell.row),
                                cell.is_gender ? gender_column : kTranslationColumn})};
}

std::string next_export_time(std::string_view last) {
    using std::chrono::milliseconds;
    const auto now = std::chrono::system_clock::now();
    const std::string time = fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(now),
                                         now.time_since_epoch() / milliseconds(1) % 1000);
    return time > last ? time : std::string(last) + "+";
}

Buffer write_export(Export content, const std::string& time, std::string_view extension) {
    if (extension == "po") {
        fit_statuses_to_po(content.rows);
        fit_statuses_to_po(content.retired);
    }
    if (extension == "xlf") {
        fit_remarks_to_xliff(content);
        const std::string text = write_xliff_export(content, mark_of(content, time));
        return {bytes_of(text).begin(), bytes_of(text).end()};
    }
    const ExportMark mark = mark_of(content, time);
    if (extension == "xlsx") {
        const os::TemporaryFolder scratch;
        const std::string path = scratch.path() + "/export.xlsx";
        formats::write_xlsx(make_hand_out(content, mark), path);
        return os::read_file(path);
    }
    const std::string text = extension == "po"
                                 ? formats::write_po(make_po(content, mark))
                                 : formats::write_excel_xml(make_hand_out(content, mark));
    return {bytes_of(text).begin(), bytes_of(text).end()};
}

bool is_untouched_export(const std::string& path, Bytes bytes, const std::string& source_language,
                         const SentNotes& notes) {
    try {
        const StringsFile file = read_strings_file(path, bytes, source_language);
        return file.is_untouched && file.faults.empty() && !find_addition(path, bytes, notes);
    } catch (const formats::FormatError&) {
        return false;
    }
}

}  // namespace kiln::pipeline
