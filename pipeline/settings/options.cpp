#include "pipeline/settings/options.h"

#include <set>
#include <sstream>

#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {

std::string Options::text(std::string_view key) const {
    const auto found = values.find(key);
    return found == values.end() ? "" : found->second;
}

std::int64_t Options::number(std::string_view key) const {
    return has(key) ? std::stoll(text(key)) : 0;
}

double Options::real(std::string_view key) const { return std::strtod(text(key).c_str(), nullptr); }

std::vector<std::string> Options::list(std::string_view key) const {
    std::vector<std::string> items;
    std::istringstream stream(text(key));
    for (std::string item; std::getline(stream, item, '\t');) {
        items.push_back(item);
    }
    return items;
}

/// Keys are in order, so "a" comes before "a@pt", and that before "a@pt-BR".
Options Options::for_language(const std::string& language) const {
    Options chosen;
    for (const auto& [key, value] : values) {
        const std::size_t at = key.find('@');
        if (at == std::string::npos || is_within(language, key.substr(at + 1))) {
            chosen.values[key.substr(0, at)] = value;
        }
    }
    return chosen;
}

std::vector<std::string> Options::names_in(std::string_view section) const {
    const std::string prefix = std::string(section) + ".";
    std::set<std::string> names;
    for (const auto& [key, value] : values) {
        if (key.starts_with(prefix)) {
            names.insert(key.substr(prefix.size(), key.find('.', prefix.size()) - prefix.size()));
        }
    }
    return {names.begin(), names.end()};
}

std::string Options::to_text() const {
    std::string lines;
    for (const auto& [key, value] : values) {
        lines.append(key).append("=").append(value).append("\n");
    }
    return lines;
}

Options Options::from_text(const std::string& lines) {
    Options options;
    std::istringstream stream(lines);
    for (std::string key, value; std::getline(stream, key, '=') && std::getline(stream, value);) {
        options.values[key] = value;
    }
    return options;
}

}  // namespace kiln::pipeline
