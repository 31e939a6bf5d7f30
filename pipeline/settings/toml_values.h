// From TOML's values to checked ones. Each function throws `std::invalid_argument`, with a message
// that names the key.
#pragma once

#include <fmt/format.h>
#include <toml++/toml.h>

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

/// Throws `std::invalid_argument` with a formatted message.
template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

/// Returns the node as a table.
const toml::table& as_table(std::string_view key, const toml::node& node);

/// Returns a list of texts. One text serves for a list of one.
std::vector<std::string> as_strings(std::string_view key, const toml::node& node);

/// Returns a checked value in the form that `Options` holds.
std::string as_value(const SettingSpec& spec, const toml::node& node);

/// Returns the spec of a key. `table` names where the key stands, and `other_keys` are the further
/// keys that may stand there.
const SettingSpec& find_spec(const std::vector<SettingSpec>& specs, std::string_view key,
                             std::string_view table, std::vector<std::string_view> other_keys = {});

/// Messages by their lines.
struct SettingFaults : std::multimap<std::uint32_t, std::string> {
    /// Visits each key of a table. A fault in one is noted at its line, and the others are still
    /// visited.
    template <class Visit>
    void for_each(const toml::table& table, const Visit& visit) {
        for (const auto& [key, node] : table) {
            try {
                visit(key.str(), node);
            } catch (const std::invalid_argument& error) {
                emplace(key.source().begin.line, error.what());
            }
        }
    }
};

}  // namespace kiln::pipeline
