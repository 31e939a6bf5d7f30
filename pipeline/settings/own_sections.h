// Where in kiln.toml the settings of project_settings.h stand.
#pragma once

#include "pipeline/settings/setting_spec.h"

namespace kiln::pipeline {

/// Returns the sections that belong to no converter.
const std::vector<SectionSpec>& own_sections();

/// Returns the keys that stand before the first table.
const std::vector<SettingSpec>& top_settings();

/// Returns the keys that say what a rule is for.
const std::vector<SettingSpec>& rule_selectors();

/// Returns a key of `[severity]`. Its choices are in the order of `Severity`.
SettingSpec severity_setting(std::string_view code);

}  // namespace kiln::pipeline
