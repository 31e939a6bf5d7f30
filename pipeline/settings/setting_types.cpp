#include "pipeline/settings/setting_types.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline::setting_types {

std::vector<std::string> split_list(std::string_view text) {
    std::vector<std::string> items;
    while (!text.empty()) {
        const std::string& item = items.emplace_back(text.substr(0, text.find('\t')));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
    }
    return items;
}

std::int64_t to_integer(std::string_view text) { return std::stoll(std::string(text)); }

double to_real(std::string_view text) {
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::u32string Characters::parse(std::string_view text) { return parse_characters(text); }

std::size_t index_of_choice(std::span<const std::string_view> choices, std::string_view word) {
    const auto found = std::ranges::find(choices, word);
    if (found == choices.end()) {
        throw std::logic_error("\"" + std::string(word) + "\" is not among a setting's choices");
    }
    return found - choices.begin();
}

}  // namespace kiln::pipeline::setting_types
