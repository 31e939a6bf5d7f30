#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

/// How an exported file says what it is. It is an ordinary cell above the headings, or a field of a
/// PO header, and so outlives any saving under any name.
struct ExportMark {
    std::string language;
    std::string time;   ///< ISO 8601 in UTC, so that it sorts.
    std::string check;  ///< Tells whether anyone has edited the file since.
    bool retired = false;
};

/// Returns the mark as the file has it: "Kiln export: de, 2026-05-01T09:00:00.000Z, 1a2b3c4d".
std::string to_text(const ExportMark& mark);

/// Reads such a text, and returns nothing for any other.
std::optional<ExportMark> parse_export_mark(std::string_view text);

inline constexpr std::string_view kPoMarkField = "X-Kiln";

}  // namespace kiln::pipeline
