#include "pipeline/text/workbook_file.h"

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/excel_xml/excel_xml.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {

formats::Workbook read_workbook(std::string_view path, Bytes file) {
    const std::string extension = canonical(extension_of(path));
    const bool is_zip = text_of(file).starts_with("PK");
    const bool is_compound_file = text_of(file).starts_with("\xd0\xcf\x11\xe0");
    if (is_zip || is_compound_file || extension == "csv" || extension == "tsv") {
        throw formats::FormatError(
            "Kiln cannot read this kind of spreadsheet; save it as \"XML Spreadsheet 2003\" "
            "(.xml)");
    }
    return formats::read_excel_xml(file);
}

}  // namespace kiln::pipeline
