// A setting is a constant, which code passes to `Options::get`:
//
//   inline constexpr Setting<Integer> kPadding{
//       {.key = "padding", .description = "The pixels around each sprite", .default_value = "2",
//       .most = 256}};
#pragma once

#include <stdexcept>

#include "pipeline/settings/setting_types.h"

namespace kiln::pipeline {

/// Returns `spec` with its section and what `Type` says of its values.
template <class Type>
constexpr SettingSpec complete_spec(Section section, SettingSpec spec) {
    spec.section = section;
    Type::describe(spec);
    return spec;
}

/// A setting that always has a value: it has a default, or is required, or is a flag or a list,
/// which is false or empty unless it is set. A declaration that is none of these does not compile.
template <class Type>
struct Setting : SettingSpec {
    /// Declares a key of a `[[rule]]`, or one that stands before the first table.
    consteval explicit Setting(const SettingSpec& spec) : Setting({}, spec) {}

    consteval Setting(Section own_section, const SettingSpec& spec)
        : SettingSpec(complete_spec<Type>(own_section, spec)) {
        if (default_value.empty() && !required && !setting_types::ValidWhenUnset<Type>) {
            throw std::logic_error("give it a default, or make it an OptionalSetting");
        }
    }
};

/// Returns the value that a setting has unless it is set.
template <class Type>
auto default_of(const Setting<Type>& setting) {
    return Type::parse(setting.default_value);
}

/// A setting without a default, which is read as a `std::optional`.
template <class Type>
struct OptionalSetting : SettingSpec {
    /// Declares a key of a `[[rule]]`, or one that stands before the first table.
    consteval explicit OptionalSetting(const SettingSpec& spec) : OptionalSetting({}, spec) {}

    consteval OptionalSetting(Section own_section, const SettingSpec& spec)
        : SettingSpec(complete_spec<Type>(own_section, spec)) {
        if (!default_value.empty()) {
            throw std::logic_error("it has a default, so make it a Setting");
        }
    }
};

}  // namespace kiln::pipeline
