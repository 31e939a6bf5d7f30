// GNU gettext's PO files. Its own library for them is under the GPL, and gives no line numbers.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/bytes/buffer.h"

namespace kiln::formats {

struct PoText {
    int line = 0;
    std::string text;
};

struct PoEntry {
    std::optional<std::string> context;
    std::string id;
    std::optional<std::string> plural_id;
    std::vector<PoText> translations;  ///< One, or one for each plural form.

    std::string comments;  ///< The translator's.
    std::string notes;     ///< For the translator: `#.`
    std::string previous_id;
    std::string flags;  ///< All except `fuzzy`, each with a comma after it: "c-format,".
    bool fuzzy = false;
    bool obsolete = false;
};

struct PoFile {
    std::string header;  ///< Lines such as "Language: de".
    std::vector<PoEntry> entries;

    /// Whether any entry names the place in a program that it was extracted from: `#:`
    bool has_references = false;

    /// Returns a field of the header, which is empty if the header lacks it.
    std::string field(std::string_view name) const;
};

/// Returns a PO file as UTF-8. One that is not must name its charset in its header. Throws
/// `FormatError`.
std::string decode_po(Bytes file);

/// Reads a PO file from UTF-8 text whose lines end with LF. Throws `FormatError` with the line.
PoFile read_po(std::string_view text);

/// Returns the text of a PO file. The entries must have no plural forms.
std::string write_po(const PoFile& file);

}  // namespace kiln::formats
