// The tables of kiln.toml that belong to no converter.
#pragma once

#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

inline constexpr std::string_view kTimeLimitKey = "build.time-limit";
inline constexpr std::string_view kMemoryLimitKey = "build.memory-limit";
inline constexpr std::string_view kStoreLimitKey = "build.store-limit";
inline constexpr std::string_view kLauncherKey = "build.launcher";
inline constexpr std::string_view kVariantsSection = "variants";
inline constexpr std::string_view kBudgetsSection = "budgets";

const std::vector<SectionSpec>& own_sections();

/// The keys that stand before the first table.
const std::vector<SettingSpec>& top_settings();

/// The keys that say what a rule is for.
const std::vector<SettingSpec>& rule_selectors();

/// A key of `[severity]`. Its choices are in the order of `Severity`.
SettingSpec severity_setting(std::string_view code);

/// A rule's key that several converters take.
inline constexpr std::string_view kCompressKey = "compress";
SettingSpec compress_setting();

}  // namespace kiln::pipeline
