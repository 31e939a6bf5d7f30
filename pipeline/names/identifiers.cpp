#include "pipeline/names/identifiers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "pipeline/names/unicode.h"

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

/// C++'s keywords, and the macros in lower case that a game is likely to have.
bool is_taken(const std::string& word) {
    constexpr std::string_view kTaken =
        " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char"
        " char8_t char16_t char32_t class co_await co_return co_yield compl concept const"
        " const_cast consteval constexpr constinit continue decltype default delete do double"
        " dynamic_cast else enum errno explicit export extern false far float for friend goto if"
        " inline int interface kiln linux long mutable namespace near new noexcept not not_eq"
        " nullptr operator or or_eq private protected public register reinterpret_cast requires"
        " return short signed sizeof small static static_assert static_cast std stderr stdin"
        " stdout struct switch template this thread_local throw true try typedef typeid typename"
        " typeof union unix unsigned using virtual void volatile wchar_t while xor xor_eq ";
    return kTaken.find(" " + word + " ") != std::string_view::npos;
}

}  // namespace

std::string to_field_name(std::string_view heading) {
    std::string name;
    int last = 0;
    while (!heading.empty()) {
        const auto character = static_cast<int>(take_character(heading));
        const bool is_plain = character < 0x80 && std::isalnum(character) != 0;
        const bool is_kept = is_plain || (character >= 0x80 && !is_blank(character));
        const bool is_hump =
            is_plain && std::isupper(character) != 0 && last < 0x80 && std::islower(last) != 0;
        if (is_kept && !name.empty() && (last == 0 || is_hump)) {
            name += '_';
        }
        if (is_kept) {
            name += is_plain ? std::string(1, static_cast<char>(std::tolower(character)))
                             : fmt::format("u{:04x}", character);
        }
        last = is_kept ? character : 0;
    }
    if (!name.empty() && std::isdigit(name[0]) != 0) {
        return "n" + name;
    }
    return is_taken(name) ? name + "_" : name;
}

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
