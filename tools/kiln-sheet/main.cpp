#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/charset/charset.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/text/sheets/headings.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/workbook/workbook_file.h"
#include "tools/cli/command_line.h"
#include "tools/kiln-sheet/row_template.h"

namespace kiln::tools {
namespace {

using namespace pipeline;
using formats::Worksheet;
using Sheets = std::vector<Worksheet>;

struct Arguments {
    std::string file;
    std::string sheet;
    std::string column;
    std::string row_template;
    std::string encoding = "UTF-8";
    bool c_strings = false;
    bool json = false;
};

std::string as_json(const Sheets& sheets) {
    std::vector<std::string> objects;
    for (const Worksheet& sheet : sheets) {
        std::vector<std::string> cells;
        for (const formats::Cell& cell : sheet.cells) {
            cells.push_back(
                fmt::format("\"{}\":{}", formats::cell_name(cell.place), json_string(cell.text)));
        }
        objects.push_back(fmt::format(R"({{"name":{},"cells":{{{}}}}})", json_string(sheet.name),
                                      fmt::join(cells, ",")));
    }
    return fmt::format("{{\"sheets\":[{}]}}\n", fmt::join(objects, ","));
}

/// Octal, because a hexadecimal escape would swallow a digit after it. "??" could start a trigraph.
std::string c_literal(std::string_view bytes) {
    std::string literal = "\"";
    for (const char byte : bytes) {
        if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?')) {
            literal += {'\\', byte};
        } else if (byte == '\n') {
            literal += "\\n";
        } else {
            literal += byte >= ' ' && byte <= '~'
                           ? std::string(1, byte)
                           : fmt::format("\\{:03o}", static_cast<unsigned char>(byte));
        }
    }
    return literal + "\"";
}

/// Gathers lines, and gives them in the encoding. With C literals, only what is within those is in
/// it.
class Printer {
public:
    explicit Printer(const Arguments& arguments) : arguments_(arguments) {}

    void add_line(const std::vector<RowTemplate::Part>& parts, const Worksheet& sheet,
                  std::uint32_t row) {
        for (const auto& [text, is_cell] : parts) {
            const std::optional<std::string> encoded =
                formats::encode_text(text, arguments_.encoding);
            if (!encoded) {
                throw formats::FormatError(
                    fmt::format(R"(row {} of "{}" has "{}", which {} cannot hold)", row, sheet.name,
                                text, arguments_.encoding));
            }
            lines_ += is_cell && arguments_.c_strings ? c_literal(*encoded) : text;
        }
        lines_ += '\n';
    }

    std::string finish() const {
        return arguments_.c_strings
                   ? lines_
                   : formats::encode_text(lines_, arguments_.encoding).value_or("");
    }

private:
    const Arguments& arguments_;
    std::string lines_;
};

void add_all_cells(const Sheets& sheets, bool c_strings, Printer& printer) {
    for (const Worksheet& sheet : sheets) {
        const std::string prefix = sheet.name.empty() ? "" : printable(sheet.name) + "!";
        for (const formats::Cell& cell : sheet.cells) {
            printer.add_line({{prefix + formats::cell_name(cell.place) + "\t"},
                              {c_strings ? cell.text : printable(cell.text), true}},
                             sheet, cell.place.row);
        }
    }
}

std::string as_lines(const Sheets& sheets, const Arguments& arguments) {
    Printer printer(arguments);
    if (arguments.column.empty() && arguments.row_template.empty()) {
        add_all_cells(sheets, arguments.c_strings, printer);
        return printer.finish();
    }
    const RowTemplate line = arguments.column.empty() ? RowTemplate::parse(arguments.row_template)
                                                      : RowTemplate::for_column(arguments.column);
    bool found = false;
    for (const Worksheet& sheet : sheets) {
        const auto add = [&](const auto& parts, std::uint32_t row) {
            printer.add_line(parts, sheet, row);
        };
        found = line.fill(sheet, add) || found;
    }
    if (!found) {
        throw UsageError(
            fmt::format("no worksheet has the columns in \"{}{}\"; give their headings, or their "
                        "letters in capitals",
                        arguments.column, arguments.row_template));
    }
    return printer.finish();
}

Sheets read_sheets(const Arguments& arguments) {
    std::optional<formats::Workbook> workbook =
        read_workbook(arguments.file, os::read_file(arguments.file), are_string_headings);
    if (!workbook) {
        throw formats::FormatError("this is a file of lines, and has no cells");
    }
    std::vector<std::string_view> names;
    for (Worksheet& sheet : workbook->sheets) {
        if (!arguments.sheet.empty() && canonical(sheet.name) == canonical(arguments.sheet)) {
            return {std::move(sheet)};
        }
        names.push_back(sheet.name);
    }
    if (!arguments.sheet.empty()) {
        throw UsageError(fmt::format("there is no worksheet \"{}\"{}", arguments.sheet,
                                     suggest_or_list(arguments.sheet, names)));
    }
    return std::move(workbook->sheets);
}

void check_call(const Arguments& arguments) {
    if (!os::find_stamp(arguments.file)) {
        throw UsageError("there is no file " + arguments.file);
    }
    if (!formats::is_encoding(arguments.encoding)) {
        throw UsageError(fmt::format(
            "\"{}\" is not an encoding such as UTF-16LE, cp1252 or Shift_JIS", arguments.encoding));
    }
    const bool picks_cells = !arguments.column.empty() || !arguments.row_template.empty();
    if (arguments.json &&
        (picks_cells || arguments.c_strings || arguments.encoding != Arguments().encoding)) {
        throw UsageError(
            "--json prints all cells, in UTF-8; of the other options it takes only --sheet");
    }
    if (!arguments.column.empty() && !arguments.row_template.empty()) {
        throw UsageError("give --column or --template, not both");
    }
}

int print_sheet(const Arguments& arguments) {
    check_call(arguments);
    try {
        const Sheets sheets = read_sheets(arguments);
        print_result(arguments.json ? as_json(sheets) : as_lines(sheets, arguments));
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
    command.option("--sheet NAME", arguments->sheet, "Print only this worksheet");
    command.option("--column HEADING", arguments->column,
                   "Print one column, by its heading or its letter");
    command.option("--template", arguments->row_template,
                   "Print each row like this: \"{Label} = {B};\"");
    command.option("--encoding NAME", arguments->encoding, "Such as UTF-16LE, cp1252 or Shift_JIS");
    command.flag("--c-strings", arguments->c_strings, "Print each cell as a C string literal");
    command.flag("--json", arguments->json, "Print JSON");
    command.runs(print_sheet, arguments);
}

}  // namespace
}  // namespace kiln::tools

int main(int argc, char** argv) {
    using namespace kiln::tools;
    return run_program({"kiln sheet", "Prints a workbook's cells", define}, argc, argv);
}
