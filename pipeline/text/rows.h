// What passes from the step that reads a workbook to the steps that compile its languages.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/id.h"

namespace kiln::pipeline {

/// One string of one language. The views point into a workbook, or into serialised rows.
struct Row {
    LabelId id;
    std::string_view label;
    std::string_view text;    ///< As typed.
    std::string_view source;  ///< The text that was translated, if the sheet keeps it.
    std::string_view sheet;
    std::uint32_t row = 0;
    std::uint32_t label_column = 0;
    std::uint32_t text_column = 0;

    /// The text is unusable, and that has been reported.
    bool refused = false;

    /// Not serialised, so that a workbook's object does not depend on its name.
    std::string_view file;
};

struct Rows {
    std::vector<Row> rows;

    /// False if rows are missing because of a fault that has been reported.
    bool complete = true;
};

Buffer serialize(const Rows& rows);
Rows deserialize_rows(Bytes bytes, std::string_view file);

}  // namespace kiln::pipeline
