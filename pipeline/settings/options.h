#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Checked settings as flat text, such as "format" or "tags.player.max-chars". In this form the
/// driver can hash them and pass them on without knowing what they mean.
struct Options {
    std::map<std::string, std::string, std::less<>> values;

    bool has(std::string_view key) const { return values.contains(key); }

    /// Empty, false or 0 for a key that is not set.
    std::string text(std::string_view key) const;
    bool flag(std::string_view key) const { return text(key) == "true"; }
    std::int64_t number(std::string_view key) const;
    double real(std::string_view key) const;

    /// The items of a list, which are stored with tabs between them.
    std::vector<std::string> list(std::string_view key) const;

    /// The same settings, where each "key@language" replaces its key for that language and its
    /// regions.
    Options for_language(const std::string& language) const;

    /// The names in a section of named tables: "player" for "tags.player.type".
    std::vector<std::string> names_in(std::string_view section) const;

    /// `key=value` lines, in order. No key or value holds a line break.
    std::string to_text() const;
    static Options from_text(const std::string& lines);
};

}  // namespace kiln::pipeline
