#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::formats {

struct LabelledText {
    int line = 0;  ///< The label's.
    std::string label;
    std::string text;
    std::string notes;  ///< The comments above the label.
};

/// Reads `#` comments, and labels such as `Greeting:` that stand alone on a line, each with its
/// text on the lines below. An indented line is always text, and a text loses the indent of its
/// first line. `text` has LF for a line's end. Throws `FormatError` with the line.
std::vector<LabelledText> read_label_text(std::string_view text);

}  // namespace kiln::formats
