#include "formats/excel_xml/excel_xml.h"

#include "formats/bytes/format_error.h"
#include "tests/fuzz/check_worksheet.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace kiln::formats;
    try {
        const Workbook workbook = read_excel_xml(std::as_bytes(std::span(data, size)));
        for (const Worksheet& sheet : workbook.sheets) {
            kiln::testing::check_worksheet(sheet);
        }
    } catch (const FormatError&) {
        return 0;
    }
    return 0;
}
