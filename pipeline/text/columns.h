#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "formats/workbook/workbook.h"
#include "pipeline/core/diagnostic.h"

namespace kiln::pipeline {

struct TextColumn {
    std::uint32_t column = 0;
    std::string language;
};

/// Where a worksheet keeps what. Columns count from 1, and 0 is none.
struct Columns {
    std::uint32_t heading_row = 0;
    std::uint32_t label = 0;
    std::uint32_t source = 0;
    std::vector<TextColumn> texts;
};

struct SheetLanguages {
    std::string source;
    std::optional<std::string> of_file;
};

/// The language in a workbook's name (de.xml, dialog.de.xml), or else in its folder's.
std::optional<std::string> language_of_path(std::string_view path);

/// Nothing for a worksheet without headings, such as one of instructions.
std::optional<Columns> find_columns(const formats::Worksheet& sheet,
                                    const SheetLanguages& languages,
                                    std::vector<Diagnostic>& faults);

}  // namespace kiln::pipeline
