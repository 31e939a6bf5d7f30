#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/charset/charset.h"
#include "formats/po/po.h"

namespace kiln::formats {
namespace {

std::string_view trim_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
    const bool is_there = text.starts_with(prefix);
    text = is_there ? trim_spaces(text.substr(prefix.size())) : text;
    return is_there;
}

/// A template has "charset=CHARSET", and ASCII is a part of UTF-8.
std::string charset_of(std::string_view file) {
    constexpr std::string_view kField = "Content-Type: text/plain; charset=";
    const std::size_t start = file.find(kField);
    file.remove_prefix(start == std::string_view::npos ? file.size() : start + kField.size());
    const std::string name(file.substr(0, file.find_first_of("\\\" \n")));
    return !name.empty() && !name.ends_with("ASCII") && is_encoding(name) ? name : "UTF-8";
}

class PoReader {
public:
    PoFile read(std::string_view text) {
        while (!text.empty()) {
            ++line_;
            read_line(trim_spaces(take_line(text)));
        }
        finish_entry();
        if (has_keyword_) {
            fail("the last entry has no msgstr");
        }
        return std::move(file_);
    }

private:
    void read_line(std::string_view line) {
        const bool obsolete = take_prefix(line, "#~");
        if (line.empty()) {
            return;
        }
        if (!line.starts_with('"') && !line.starts_with("msgstr")) {
            finish_entry();
        }
        if (take_prefix(line, obsolete ? "|" : "#|")) {
            read_previous(line);
        } else if (take_prefix(line, "#.")) {
            append_line(entry_.notes, line);
        } else if (take_prefix(line, "#,")) {
            read_flags(line);
        } else if (line.starts_with("#:")) {
            file_.has_references = true;
        } else if (take_prefix(line, "#")) {
            append_line(entry_.comments, line);
        } else {
            entry_.obsolete = obsolete;
            read_keyword(line);
        }
    }

    void read_flags(std::string_view flags) {
        while (!flags.empty()) {
            const std::string_view flag = flags.substr(0, flags.find_first_of(", \t"));
            flags.remove_prefix(std::min(flag.size() + 1, flags.size()));
            if (flag == "fuzzy") {
                entry_.fuzzy = true;
            } else if (!flag.empty()) {
                entry_.flags.append(flag).append(",");
            }
        }
    }

    void read_previous(std::string_view line) {
        if (!line.starts_with('"')) {
            in_previous_id_ = take_prefix(line, "msgid ");
        }
        if (in_previous_id_) {
            unquote(line, entry_.previous_id);
        }
    }

    void read_keyword(std::string_view line) {
        if (take_prefix(line, "msgctxt")) {
            expect(!has_keyword_, "the entry above has no msgstr");
            target_ = &entry_.context.emplace();
        } else if (take_prefix(line, "msgid_plural")) {
            target_ = &entry_.plural_id.emplace();
        } else if (take_prefix(line, "msgid")) {
            expect(!std::exchange(has_id_, true), "the entry above has no msgstr");
            target_ = &entry_.id;
        } else if (take_prefix(line, "msgstr")) {
            start_translation(line);
        }
        expect(target_ != nullptr, "this is neither a comment nor part of an entry");
        has_keyword_ = true;
        unquote(line, *target_);
    }

    void start_translation(std::string_view& line) {
        expect(has_id_, "this msgstr has no msgid");
        const bool in_order =
            entry_.plural_id ? take_prefix(line, fmt::format("[{}]", entry_.translations.size()))
                             : entry_.translations.empty();
        expect(in_order, "this msgstr is out of order");
        target_ = &entry_.translations.emplace_back(PoText{line_, ""}).text;
    }

    /// Appends to `text`.
    void unquote(std::string_view quoted, std::string& text) const {
        expect(quoted.starts_with('"'), "a text in quotes should be here");
        quoted.remove_prefix(1);
        while (quoted != "\"") {
            const std::size_t stop = std::min(quoted.find('"'), quoted.find('\\'));
            expect(stop < quoted.size(), "the quotes do not pair up");
            text += quoted.substr(0, stop);
            quoted.remove_prefix(stop);
            if (quoted != "\"") {
                expect(quoted[0] != '"', "the quotes do not pair up");
                quoted.remove_prefix(1);
                text += take_escape(quoted);
            }
        }
    }

    char take_escape(std::string_view& rest) const {
        constexpr std::string_view kNames = "abfnrtv\\\"'?";
        constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\\\"'?";
        if (const std::size_t at = rest.empty() ? kNames.size() : kNames.find(rest[0]);
            at < kNames.size()) {
            rest.remove_prefix(1);
            return kMeanings[at];
        }
        const bool is_hex = rest.starts_with('x');
        const std::string_view digits = is_hex ? rest.substr(1, 2) : rest.substr(0, 3);
        unsigned char code = 0;
        const auto [end, error] =
            std::from_chars(digits.data(), digits.data() + digits.size(), code, is_hex ? 16 : 8);
        expect(error == std::errc() && code < 0x80, "a backslash starts no escape that Kiln knows");
        rest.remove_prefix(end - rest.data());
        return static_cast<char>(code);
    }

    void finish_entry() {
        if (entry_.translations.empty()) {
            return;
        }
        if (entry_.id.empty() && !entry_.context) {
            file_.header = entry_.translations[0].text;
        } else {
            file_.entries.push_back(std::move(entry_));
        }
        entry_ = {};
        target_ = nullptr;
        has_keyword_ = false;
        has_id_ = false;
    }

    void expect(bool holds, std::string_view cause) const {
        if (!holds) {
            fail(cause);
        }
    }

    [[noreturn]] void fail(std::string_view cause) const {
        throw FormatError(
            fmt::format("{}; correct the line, or save the file from a PO editor", cause), line_);
    }

    PoFile file_;
    PoEntry entry_;
    std::string* target_ = nullptr;
    bool has_keyword_ = false;
    bool has_id_ = false;
    bool in_previous_id_ = false;
    int line_ = 0;
};

}  // namespace

std::string PoFile::field(std::string_view name) const {
    for (std::string_view rest = header; !rest.empty();) {
        if (std::string_view line = take_line(rest);
            take_prefix(line, name) && take_prefix(line, ":")) {
            return std::string(line);
        }
    }
    return "";
}

std::string decode_po(Bytes file) {
    constexpr std::string_view kFix = "save it from a PO editor, with the charset UTF-8";
    std::string text;
    try {
        // Text editors save a file as UTF-8, and leave its header alone.
        text = decode_text_file(file, kFix);
    } catch (const FormatError&) {
        text = decode_text_file(file, kFix, charset_of(text_of(file)));
    }
    normalize_line_ends(text);
    return text;
}

PoFile read_po(std::string_view text) { return PoReader().read(text); }

}  // namespace kiln::formats
