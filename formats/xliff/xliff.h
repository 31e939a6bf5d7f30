// OASIS's XML Localization Interchange File Format. One set of types holds versions 1 and 2.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

/// The mark of a file that Kiln wrote starts with this.
inline constexpr std::string_view kXliffMarkStart = "Kiln export:";

enum class CodeSide { kAlone, kOpening, kClosing };

struct XliffNote {
    std::string from;
    std::string text;
};

/// What Kiln keeps in a unit for itself, by name. Each is a `<context>`, which tools pass through.
using XliffProperties = std::map<std::string, std::string, std::less<>>;

/// The place of an inline tag in a text.
struct XliffCode {
    std::string id;
    std::size_t start = 0;
    std::size_t size = 0;
};

/// A text as the game has it, with what each inline tag stands for in that tag's place.
struct XliffText {
    std::string text;
    std::vector<XliffCode> codes;
};

/// The states of both versions come down to these, from the best to the worst.
enum class XliffState { kFinished, kNeedsReview, kUnfinished };

/// What a unit and a group both have. A unit takes `translate` and its limits from its groups.
struct XliffItem {
    int line = 0;  ///< For a unit with a target, this is the target's.
    std::string id;
    std::string name;     ///< `resname` in version 1.
    std::string type;     ///< `restype` in version 1.
    std::string context;  ///< The msgctxt of an entry that came from gettext or Qt.
    std::string notes;
    bool translate = true;
    std::uint32_t max_chars = 0;  ///< Both are 0 where there is no limit.
    std::uint32_t max_bytes = 0;
    std::optional<std::size_t> group;  ///< The one that holds it, as an index into `groups`.
};

/// One string, with all its segments joined.
struct XliffUnit : XliffItem {
    XliffText source;
    std::optional<XliffText> target;
    XliffState state = XliffState::kFinished;
    bool has_state = false;  ///< Whether a target of version 1 states it.
    bool is_approved = false;
    bool has_empty_segment = false;  ///< A tool has split the target, and a part of it is empty.

    /// Only a file with a mark has these, and its units have no `notes`.
    std::vector<XliffNote> own_notes;
    XliffProperties properties;
};

/// A `<file>` element.
struct XliffFile {
    int line = 0;  ///< Where its languages are stated.
    std::string id;
    std::string original;
    std::string datatype;
    std::string tool;
    std::string mark;  ///< It is empty unless Kiln wrote the file.
    std::string source_language;
    std::string target_language;
    std::vector<XliffItem> groups;
    std::vector<XliffUnit> units;
};

/// Something that a game would show, and that the reader has left out.
struct XliffOmission {
    int line = 0;
    std::string message;
};

struct Xliff {
    std::vector<XliffFile> files;
    std::vector<XliffOmission> omissions;
};

/// Reads a document whose root is `xliff`. Throws `FormatError` with the line, also past 1 GB,
/// 2,000,000 units and groups, 64 levels, 1,000 inline tags in a unit that Kiln did not write, or
/// 4,096 bytes in an inline tag or in the name of a group.
Xliff read_xliff(Bytes file);

}  // namespace kiln::formats
