#include "pipeline/workbook/workbook_file.h"

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/charset/charset.h"
#include "formats/csv/csv.h"
#include "formats/excel_xml/excel_xml.h"
#include "formats/xlsx/xlsx_reader.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr int kMostTitleLines = 100;

std::vector<std::string> fields_of(std::string_view line, char separator) {
    std::vector<std::string> fields;
    while (!line.empty()) {
        std::string field(line.substr(0, line.find(separator)));
        line.remove_prefix(std::min(field.size() + 1, line.size()));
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
    for (int count = 0; count < kMostTitleLines && !text.empty(); ++count) {
        const std::string_view line = formats::take_line(text);
        for (const char separator : {'\t', ';', ',', '|'}) {
            if (are_headings(fields_of(line, separator))) {
                return formats::CsvDialect{separator, is_spaced(line, separator)};
            }
        }
    }
    return std::nullopt;
}

/// For a file without such headings.
char first_separator(std::string_view text) {
    const std::size_t at = text.find_first_of("\t;,");
    return at == std::string_view::npos ? ',' : text[at];
}

std::optional<formats::Workbook> read_table(const std::string& extension, Bytes file,
                                            AreHeadings are_headings) {
    const std::string text = read_lines_of_text(file);
    std::optional<formats::CsvDialect> dialect = dialect_of_headings(text, are_headings);
    if (!dialect && extension != "txt") {
        dialect = {extension == "tsv" ? '\t' : first_separator(text)};
    }
    if (!dialect) {
        return std::nullopt;
    }
    return formats::Workbook{{formats::read_csv(text, *dialect)}};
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
    std::string text = formats::decode_text_file(
        file, "save it as \"CSV UTF-8\" in Excel, or with the character set UTF-8 elsewhere");
    formats::normalize_line_ends(text);
    return text;
}

}  // namespace kiln::pipeline
