// JSON as a tree that keeps each value's line, the order of an object's members, and repeated keys.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

enum class JsonType { kNull, kBoolean, kNumber, kString, kArray, kObject };

struct JsonValue {
    JsonType type = JsonType::kNull;
    int line = 0;       ///< For a member of an object, this is the line of its key.
    std::string key;    ///< For an item of an array, this is its index.
    std::string text;   ///< Only a string has this, or an array of cells; see `read_json`.
    double number = 0;  ///< A boolean is 0 or 1.
    std::vector<JsonValue> members;

    /// Returns the last member with this key, which is the one that JavaScript keeps, or null.
    const JsonValue* find(std::string_view name) const;

    /// Returns the text of such a member, which is empty if that is no string.
    std::string_view text_at(std::string_view name) const;
};

/// Reads UTF-8, or UTF-16 with a byte order mark. Comments are allowed, and a blank file is null.
/// Throws `FormatError` with the line, also past 256 MB, 2,000,000 values, 64 levels, or 1,000
/// bytes in the keys that lead to an object or an array.
///
/// In an array under `cells_key`, whole numbers of 0 or more do not become members, and count
/// toward no limit. They are added to the array's text, each with a comma after it.
JsonValue read_json(Bytes file, std::string_view cells_key = "");

}  // namespace kiln::formats
