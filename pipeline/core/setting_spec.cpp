#include "pipeline/core/setting_spec.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "pipeline/core/glob.h"
#include "pipeline/core/language_tag.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

std::string check_choice(std::string_view key, std::string_view value,
                         const std::vector<std::string_view>& choices) {
    std::string choice = canonical(trim(value));
    if (std::ranges::find(choices, choice) == choices.end()) {
        throw std::invalid_argument(
            fmt::format("{} cannot be \"{}\"{}", key, value, suggest_or_list(choice, choices)));
    }
    return choice;
}

std::string check_integer(const SettingSpec& spec, std::string_view value) {
    std::int64_t number = 0;
    const char* end = value.data() + value.size();
    const auto [stop, error] = std::from_chars(value.data(), end, number);
    if (error != std::errc() || stop != end || number < spec.least || number > spec.most) {
        throw std::invalid_argument(fmt::format("{} must be a whole number from {} to {}, not {}",
                                                spec.key, spec.least, spec.most, value));
    }
    return std::to_string(number);
}

std::string check_language(std::string_view key, std::string_view value) {
    if (const std::optional<std::string> language = parse_language(value)) {
        return *language;
    }
    throw std::invalid_argument(
        fmt::format(R"({} must be a language tag such as "en" or "pt-BR", not "{}")", key, value));
}

std::string check_glob(std::string_view key, std::string_view value) {
    try {
        Glob{value};
    } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(
            fmt::format("{} cannot be \"{}\": {}", key, value, error.what()));
    }
    return std::string(value);
}

}  // namespace

std::string check_value(const SettingSpec& spec, std::string_view value) {
    switch (spec.type) {
        case SettingType::kBoolean: return check_choice(spec.key, value, {"true", "false"});
        case SettingType::kInteger: return check_integer(spec, value);
        case SettingType::kChoice: return check_choice(spec.key, value, spec.choices);
        case SettingType::kLanguage: return check_language(spec.key, value);
        case SettingType::kGlob: return check_glob(spec.key, value);
    }
    return "";
}

}  // namespace kiln::pipeline
