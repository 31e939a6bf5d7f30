#pragma once

#include <functional>
#include <string>
#include <vector>

#include "formats/workbook/workbook.h"

namespace kiln::tools {

/// A line with cells in braces: "{A} = {Text};". A name is a column's heading, or else its letters
/// in capitals. `{{` and `}}` are plain braces.
class RowTemplate {
public:
    /// Reads a template. Throws `UsageError`.
    static RowTemplate parse(std::string_view text);

    /// Returns the template that is one column's cell alone.
    static RowTemplate for_column(const std::string& name);

    struct Part {
        std::string text;
        bool is_cell = false;
    };

    /// Gets a line's parts, each cell's with its text, and the row's number.
    using Visit = std::function<void(const std::vector<Part>&, std::uint32_t row)>;

    /// Visits the rows that have any of the cells, and that lie below the headings if the template
    /// names those. Returns false if the worksheet lacks one of the columns.
    bool fill(const formats::Worksheet& sheet, const Visit& visit) const;

private:
    std::vector<Part> parts_;
};

}  // namespace kiln::tools
