#include "pipeline/workbook/workbook_file.h"

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/bytes/take_until.h"
#include "formats/charset/charset.h"
#include "formats/csv/csv.h"
#include "formats/csv/godot.h"
#include "formats/excel_xml/excel_xml.h"
#include "formats/xlsx/xlsx_reader.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr int kMostTitleLines = 100;
constexpr std::size_t kMostTitleBytes = 1 << 20;

std::string decode_lines(Bytes file) {
    return formats::decode_text_file(
        file, "save it as \"CSV UTF-8\" in Excel, or with the character set UTF-8 elsewhere");
}

std::vector<std::string> fields_of(std::string_view line, char separator) {
    std::vector<std::string> fields;
    while (!line.empty()) {
        std::string field(formats::take_until(line, separator));
        std::erase(field, '"');
        fields.push_back(std::move(field));
    }
    return fields;
}

bool is_spaced(std::string_view line, char separator) {
    for (std::size_t at = line.find(separator); at < line.size() - 1;
         at = line.find(separator, at + 1)) {
        if (line[at + 1] != ' ') {
            return false;
        }
    }
    return separator != '\t';
}

std::optional<formats::CsvDialect> dialect_of_headings(std::string_view text,
                                                       AreHeadings are_headings) {
    std::string start(text.substr(0, kMostTitleBytes));
    formats::normalize_line_ends(start);
    std::string_view rest = start;
    for (int count = 0; count < kMostTitleLines && !rest.empty(); ++count) {
        const std::string_view line = formats::take_line(rest);
        for (const char separator : {'\t', ';', ',', '|'}) {
            const std::vector<std::string> fields = fields_of(line, separator);
            if (are_headings(fields)) {
                const bool is_godot = count == 0 && formats::are_godot_headings(fields);
                return formats::CsvDialect{separator, is_spaced(line, separator), is_godot};
            }
        }
    }
    return std::nullopt;
}

/// Guesses the separator of a file that has no row of headings.
char first_separator(std::string_view text) {
    const std::size_t at = text.find_first_of("\t;,");
    return at == std::string_view::npos ? ',' : text[at];
}

std::optional<formats::Workbook> read_table(const std::string& extension, Bytes file,
                                            AreHeadings are_headings) {
    const std::string text = decode_lines(file);
    std::optional<formats::CsvDialect> dialect = dialect_of_headings(text, are_headings);
    if (!dialect && extension != "txt") {
        dialect = {extension == "tsv" ? '\t' : first_separator(text)};
    }
    if (!dialect) {
        return std::nullopt;
    }
    formats::Workbook workbook;
    workbook.sheets.push_back(formats::read_csv(text, *dialect));
    return workbook;
}

}  // namespace

std::optional<formats::Workbook> read_workbook(std::string_view path, Bytes file,
                                               AreHeadings are_headings) {
    const std::string extension = canonical(extension_of(path));
    if (text_of(file).starts_with("PK\3\4")) {
        return formats::read_xlsx(file);
    }
    const bool is_compound_file = text_of(file).starts_with("\xd0\xcf\x11\xe0");
    if (is_compound_file && extension != "xls") {
        throw formats::FormatError(
            "the workbook has a password, or is an old .xls; save it as \"Excel Workbook\" "
            "(.xlsx), without a password");
    }
    if (extension == "csv" || extension == "tsv" || extension == "txt") {
        return read_table(extension, file, are_headings);
    }
    if (extension == "po") {
        return std::nullopt;
    }
    if (is_compound_file || (extension != "xml" && !text_of(file).starts_with("<?xml"))) {
        throw formats::FormatError(
            "Kiln cannot read this kind of file; save it as \"Excel Workbook\" (.xlsx)");
    }
    return formats::read_excel_xml(file);
}

std::string read_lines_of_text(Bytes file) {
    std::string text = decode_lines(file);
    formats::normalize_line_ends(text);
    return text;
}

}  // namespace kiln::pipeline
