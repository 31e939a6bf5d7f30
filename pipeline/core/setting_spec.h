#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

enum class SettingType { kBoolean, kInteger, kChoice, kLanguage, kGlob };

/// Which steps get a setting, and so are run again when it changes.
enum class Effect { kEveryStep, kCombining, kLinking };

/// One key of kiln.toml. Validation, defaults and the converters' own options all come from these.
struct SettingSpec {
    std::string_view key;
    SettingType type{};
    std::string_view description;
    std::string_view default_value;  ///< Empty for none.
    std::vector<std::string_view> choices;
    std::int64_t least = 0;
    std::int64_t most = 0;
    Effect effect = Effect::kEveryStep;

    /// In a named table: the value of `type` for which alone this key is allowed.
    std::string_view only_for;
    bool required = false;
};

/// A table of kiln.toml, such as `[strings]`.
struct SectionSpec {
    std::string_view name;
    std::vector<SettingSpec> settings;

    /// Whether it holds tables that the user names, as `[tags]` does, each with these settings.
    bool named = false;
};

/// Checks a value and gives it in its one spelling. Throws `std::invalid_argument`, whose message
/// names the key.
std::string check_value(const SettingSpec& spec, std::string_view value);

}  // namespace kiln::pipeline
