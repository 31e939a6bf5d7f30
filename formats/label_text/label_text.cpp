#include "formats/label_text/label_text.h"

#include <algorithm>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"

namespace kiln::formats {
namespace {

constexpr std::string_view kSpaces = " \t";

std::string_view without_last(std::string_view text, std::string_view letters) {
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

std::string_view indent_of(std::string_view line) {
    return line.substr(0, line.find_first_not_of(kSpaces));
}

/// Returns the label on a line that is one word and a colon, and an empty text for any other.
std::string_view label_on(std::string_view line) {
    // An East Asian keyboard gives a full-width colon. Whole sentences end in one too, so it counts
    // only after ASCII.
    constexpr std::string_view kFullWidth = "：";
    const bool is_full_width =
        line.ends_with(kFullWidth) && std::ranges::count_if(line, [](unsigned char it) {
                                          return it >= 0x80;
                                      }) == std::ssize(kFullWidth);
    if (!line.ends_with(':') && !is_full_width) {
        return "";
    }
    line.remove_suffix(is_full_width ? kFullWidth.size() : 1);
    const std::string_view label = without_last(line, kSpaces);
    return label.find_first_of(" \t<>") == std::string_view::npos ? label : "";
}

class LabelTextReader {
public:
    std::vector<LabelledText> read(std::string_view text) {
        for (int number = 1; !text.empty(); ++number) {
            read_line(without_last(take_line(text), kSpaces), number);
        }
        return std::move(entries_);
    }

private:
    void read_line(std::string_view line, int number) {
        if (line.empty()) {
            ++line_ends_;
            notes_.clear();
        } else if (line.starts_with('#')) {
            line.remove_prefix(1);
            append_line(notes_, line.substr(indent_of(line).size()));
        } else if (const std::string_view label = label_on(line); !label.empty()) {
            entries_.push_back({number, std::string(label), "", std::exchange(notes_, "")});
        } else if (entries_.empty()) {
            throw FormatError(
                "this text has no label; put one such as \"Greeting:\" alone on the line above it, "
                "or start a comment with #",
                number);
        } else {
            add_text(line, entries_.back().text);
        }
    }

    void add_text(std::string_view line, std::string& text) {
        if (text.empty()) {
            indent_ = indent_of(line).size();
        } else {
            text.append(line_ends_, '\n');
        }
        text += line.substr(std::min(indent_, indent_of(line).size()));
        line_ends_ = 1;
    }

    std::vector<LabelledText> entries_;
    std::string notes_;
    std::size_t indent_ = 0;
    std::size_t line_ends_ = 0;  ///< Since the last line of text.
};

}  // namespace

std::vector<LabelledText> read_label_text(std::string_view text) {
    return LabelTextReader().read(text);
}

}  // namespace kiln::formats
