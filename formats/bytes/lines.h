// Texts of several lines.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "formats/bytes/take_until.h"

namespace kiln::formats {

/// Removes the first line and its LF from the text, and returns the line.
inline std::string_view take_line(std::string_view& text) { return take_until(text, '\n'); }

/// Appends a line, with an LF before it unless it is the first.
inline void append_line(std::string& lines, std::string_view line) {
    lines.append(lines.empty() ? "" : "\n").append(line);
}

/// Turns CR LF and a lone CR into LF.
inline void normalize_line_ends(std::string& text) {
    if (text.find('\r') == std::string::npos) {
        return;
    }
    std::string normal;
    char previous = 0;
    for (const char letter : text) {
        if (letter != '\n' || previous != '\r') {
            normal += letter == '\r' ? '\n' : letter;
        }
        previous = letter;
    }
    text = std::move(normal);
}

}  // namespace kiln::formats
