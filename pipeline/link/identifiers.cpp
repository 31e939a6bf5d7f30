#include "pipeline/link/identifiers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

std::string to_identifier(std::string_view name) {
    std::string identifier = "k";
    bool starts_word = true;
    while (!name.empty()) {
        const auto character = static_cast<int>(take_character(name));
        const bool is_ascii = character < 0x80;
        const bool is_kept = is_ascii && std::isalnum(character) != 0;
        if (is_kept) {
            // Keeps set1/23 apart from set12/3.
            if (starts_word && std::isdigit(character) != 0 &&
                std::isdigit(identifier.back()) != 0) {
                identifier += '_';
            }
            identifier += static_cast<char>(starts_word ? std::toupper(character) : character);
        } else if (!is_ascii) {
            identifier += fmt::format("U{:04X}", character);
        }
        starts_word = !is_kept;
    }
    return identifier;
}

}  // namespace

std::vector<Constant> make_constants(const std::vector<NamedId>& names) {
    std::vector<Constant> constants;
    for (const auto& [name, id] : names) {
        constants.push_back({to_identifier(name), id});
    }
    std::ranges::sort(constants);
    constants.erase(std::unique(constants.begin(), constants.end()), constants.end());

    for (auto first = constants.begin(); first != constants.end();) {
        const auto differs = [&](const Constant& it) { return it.identifier != first->identifier; };
        const auto end = std::find_if(first, constants.end(), differs);
        if (end - first > 1) {
            std::for_each(first, end,
                          [](Constant& it) { it.identifier += fmt::format("_{:016x}", it.id); });
        }
        first = end;
    }
    return constants;
}

}  // namespace kiln::pipeline
