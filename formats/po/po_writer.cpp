#include <fmt/format.h>

#include "formats/bytes/lines.h"
#include "formats/bytes/take_until.h"
#include "formats/po/po.h"

namespace kiln::formats {
namespace {

std::string po_string(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            escaped += {'\\', letter};
        } else if (letter == '\n') {
            escaped += "\\n";
        } else if (static_cast<unsigned char>(letter) < 0x20) {
            escaped += fmt::format("\\{:03o}", static_cast<int>(letter));
        } else {
            escaped += letter;
        }
    }
    return escaped + "\"";
}

std::string as_comments(std::string_view marker, std::string text) {
    normalize_line_ends(text);
    std::string comments;
    for (std::string_view lines = text; !lines.empty();) {
        comments += fmt::format("{} {}\n", marker, take_line(lines));
    }
    return comments;
}

std::string as_flag_line(std::string_view flags) {
    std::string line;
    while (!flags.empty()) {
        line += fmt::format(", {}", take_until(flags, ','));
    }
    return line.empty() ? "" : "#" + line + "\n";
}

std::string write_entry(const PoEntry& entry) {
    std::string text = as_comments("#", entry.comments) + as_comments("#.", entry.notes);
    text += as_flag_line((entry.fuzzy ? "fuzzy," : "") + entry.flags);
    if (!entry.previous_id.empty()) {
        text += fmt::format("{} msgid {}\n", entry.obsolete ? "#~|" : "#|",
                            po_string(entry.previous_id));
    }
    const char* start = entry.obsolete ? "#~ " : "";
    if (entry.context) {
        text += fmt::format("{}msgctxt {}\n", start, po_string(*entry.context));
    }
    return text + fmt::format("{0}msgid {1}\n{0}msgstr {2}\n", start, po_string(entry.id),
                              po_string(entry.translations.at(0).text));
}

}  // namespace

std::string write_po(const PoFile& file) {
    std::string text = "msgid \"\"\nmsgstr \"\"\n";
    for (std::string_view rest = file.header; !rest.empty();) {
        text += po_string(std::string(take_line(rest)) + "\n") + "\n";
    }
    for (const PoEntry& entry : file.entries) {
        text += "\n" + write_entry(entry);
    }
    return text;
}

}  // namespace kiln::formats
