#include "formats/properties/properties.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <utility>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/charset/charset.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kLargestProperties = std::size_t{256} << 20;
constexpr std::size_t kMostProperties = 2'000'000;
constexpr std::string_view kJavaSpaces = " \t\f";

std::string_view without_indent(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(kJavaSpaces), text.size()));
}

std::string decode_properties(Bytes file) {
    if (is_utf16_file(file)) {
        return decode_text_file(file, "save it as UTF-8");
    }
    const std::string_view bytes = without_byte_order_mark(text_of(file));
    if (const std::size_t zero = bytes.find('\0'); zero != std::string_view::npos) {
        throw_damaged("it holds a zero byte",
                      1 + static_cast<int>(std::ranges::count(bytes.substr(0, zero), '\n')));
    }
    std::string text = decode_text(bytes, "UTF-8");
    return text == bytes ? text : decode_text(bytes, "ISO-8859-1");
}

/// Removes a `\uXXXX` from the start of the text, if one is there.
std::optional<char16_t> take_code_unit(std::string_view& text) {
    constexpr std::size_t kSize = 6;
    std::uint16_t unit = 0;
    if (!text.starts_with("\\u") || text.size() < kSize ||
        std::from_chars(text.data() + 2, text.data() + kSize, unit, 16).ptr !=
            text.data() + kSize) {
        return std::nullopt;
    }
    text.remove_prefix(kSize);
    return unit;
}

char escaped_by(char letter) {
    switch (letter) {
        case 't': return '\t';
        case 'n': return '\n';
        case 'r': return '\r';
        case 'f': return '\f';
        default: return letter;
    }
}

std::string unescape(std::string_view text, bool& has_bad_escape) {
    std::string plain;
    plain.reserve(text.size());
    for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
        plain += text.substr(0, at);
        text.remove_prefix(at);
        // A character past U+FFFF takes two escapes, so a run of them is converted as a whole.
        std::u16string units;
        while (const std::optional<char16_t> unit = take_code_unit(text)) {
            units += *unit;
        }
        if (units.empty()) {
            has_bad_escape = has_bad_escape || text[1] == 'u';
            plain += escaped_by(text[1]);
            text.remove_prefix(2);
        } else {
            plain += utf16_to_utf8(units);
        }
    }
    return plain.append(text);
}

/// Each backslash of the line has a character after it.
void split_entry(std::string_view line, Property& entry) {
    constexpr std::string_view kEndsOfKey = "=: \t\f";
    std::size_t end = 0;
    while (end < line.size() && kEndsOfKey.find(line[end]) == std::string_view::npos) {
        end += line[end] == '\\' ? 2 : 1;
    }
    std::string_view value = without_indent(line.substr(end));
    if (value.starts_with('=') || value.starts_with(':')) {
        value = without_indent(value.substr(1));
    }
    entry.key = unescape(line.substr(0, end), entry.has_bad_escape);
    entry.value = unescape(value, entry.has_bad_escape);
}

class PropertiesReader {
public:
    std::vector<Property> read(std::string_view text) {
        for (int number = 1; !text.empty(); ++number) {
            const auto is_line_end = [](char it) { return it == '\n' || it == '\r'; };
            const std::string_view line(text.begin(), std::ranges::find_if(text, is_line_end));
            text.remove_prefix(line.size());
            text.remove_prefix(text.starts_with("\r\n") ? 2
                                                        : std::min<std::size_t>(1, text.size()));
            read_line(without_indent(line), number);
        }
        finish_entry();
        return std::move(entries_);
    }

private:
    void read_line(std::string_view line, int number) {
        if (joined_.empty() && (line.starts_with('#') || line.starts_with('!'))) {
            append_line(comments_, without_indent(line.substr(1)));
            return;
        }
        start_ = joined_.empty() ? number : start_;
        const std::size_t backslashes = line.size() - (line.find_last_not_of('\\') + 1);
        const bool goes_on = backslashes % 2 == 1;
        joined_ += line.substr(0, line.size() - (goes_on ? 1 : 0));
        if (!goes_on) {
            finish_entry();
        }
    }

    void finish_entry() {
        if (!joined_.empty()) {
            if (entries_.size() == kMostProperties) {
                throw FormatError("the file has over 2,000,000 entries, the limit; split it",
                                  start_);
            }
            entries_.push_back({.line = start_, .comments = comments_});
            split_entry(joined_, entries_.back());
        }
        joined_.clear();
        comments_.clear();
    }

    std::vector<Property> entries_;
    std::string joined_;  ///< The lines of the current entry.
    std::string comments_;
    int start_ = 0;
};

}  // namespace

std::vector<Property> read_properties(Bytes file) {
    if (file.size() > kLargestProperties) {
        throw FormatError("the file is over 256 MB, the limit for .properties; split it");
    }
    return PropertiesReader().read(decode_properties(file));
}

}  // namespace kiln::formats
