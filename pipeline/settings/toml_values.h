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

template <class... Arguments>
[[noreturn]] void refuse(fmt::format_string<Arguments...> message, Arguments&&... arguments) {
    throw std::invalid_argument(fmt::format(message, std::forward<Arguments>(arguments)...));
}

const toml::table& as_table(std::string_view key, const toml::node& node);

/// One string serves for a list of one.
std::vector<std::string> as_strings(std::string_view key, const toml::node& node);

/// In the form that `Options` holds.
std::string as_value(const SettingSpec& spec, const toml::node& node);

/// `table` names where the key stands, and `other_keys` are those besides the specs' that may.
const SettingSpec& find_spec(const std::vector<SettingSpec>& specs, std::string_view key,
                             std::string_view table, std::vector<std::string_view> other_keys = {});

/// Messages by their lines.
struct SettingFaults : std::multimap<std::uint32_t, std::string> {
    /// A fault in one key is noted at its line, and the others are still visited.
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
