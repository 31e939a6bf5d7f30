#include <fmt/format.h>

#include "formats/bytes/format_error.h"
#include "formats/workbook/workbook.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/text/workbook_file.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    std::string file;
    bool json = false;
};

std::string as_json(const formats::Workbook& workbook) {
    std::vector<std::string> sheets;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        std::vector<std::string> cells;
        for (const formats::Cell& cell : sheet.cells) {
            cells.push_back(
                fmt::format("\"{}\":{}", formats::cell_name(cell.place), json_string(cell.text)));
        }
        sheets.push_back(fmt::format(R"({{"name":{},"cells":{{{}}}}})", json_string(sheet.name),
                                     fmt::join(cells, ",")));
    }
    return fmt::format("{{\"sheets\":[{}]}}\n", fmt::join(sheets, ","));
}

std::string as_lines(const formats::Workbook& workbook) {
    std::string lines;
    for (const formats::Worksheet& sheet : workbook.sheets) {
        for (const formats::Cell& cell : sheet.cells) {
            lines += fmt::format("{}!{}\t{}\n", printable(sheet.name),
                                 formats::cell_name(cell.place), printable(cell.text));
        }
    }
    return lines;
}

int print_sheet(const Arguments& arguments) {
    if (!os::find_stamp(arguments.file)) {
        throw UsageError("there is no file " + arguments.file);
    }
    try {
        const formats::Workbook workbook =
            read_workbook(arguments.file, os::read_file(arguments.file));
        print_result(arguments.json ? as_json(workbook) : as_lines(workbook));
        return kSuccess;
    } catch (const formats::FormatError& error) {
        const Diagnostic fault{Code::kFileUnreadable, error.what(), arguments.file, error.line()};
        fmt::print(stderr, "{}", list_diagnostics({&fault, 1}, true));
        return kAssetFault;
    }
}

void define(Command& command) {
    const auto arguments = std::make_shared<Arguments>();
    command.required("FILE", arguments->file, "The workbook");
    command.flag("--json", arguments->json, "Print JSON");
    command.runs(print_sheet, arguments);
}

}  // namespace
}  // namespace kiln::tools

int main(int argc, char** argv) {
    using namespace kiln::tools;
    return run_program({"kiln sheet", "Prints a workbook's cells", define}, argc, argv);
}
