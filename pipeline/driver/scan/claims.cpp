#include "pipeline/driver/scan/claims.h"

#include <algorithm>

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

GlobIndex globs_of(const Settings& settings, const Target& target,
                   const Setting<setting_types::Patterns>& setting) {
    if (target.variant.empty()) {
        return {};
    }
    return GlobIndex(settings.sections.get(setting, target.variant));
}

bool matches_it_or_a_folder(const GlobIndex& globs, std::string_view path) {
    while (!path.empty() && !globs.matches(path)) {
        path = folder_of(path);
    }
    return !path.empty();
}

}  // namespace

Claims::Claims(const Settings& settings, const Target& target, Converters converters)
    : settings_(settings),
      target_(target),
      converters_(converters),
      included_(globs_of(settings, target, project_settings::kVariantInclude)),
      excluded_(globs_of(settings, target, project_settings::kVariantExclude)) {
    for (std::size_t index = 0; index < settings.rules.size(); ++index) {
        const auto is_claimant = [&](const ConverterSpec& it) {
            return claims(it, settings.rules[index].values);
        };
        if (std::ranges::any_of(converters, is_claimant)) {
            claiming_rules_.insert(index);
        }
    }
}

bool Claims::is_in_variant(std::string_view inner) const {
    return target_.variant.empty() ||
           (matches_it_or_a_folder(included_, inner) && !matches_it_or_a_folder(excluded_, inner));
}

const ConverterSpec* Claims::claimed_by_rule(std::string_view inner) const {
    const std::vector<std::size_t> rules =
        matching_rules(settings_, target_, std::string(kAssetsPrefix).append(inner));
    if (std::ranges::none_of(rules, [&](std::size_t it) { return claiming_rules_.contains(it); })) {
        return nullptr;
    }
    for (const ConverterSpec& converter : converters_) {
        if (!converter.claiming_settings.empty() &&
            claims(converter,
                   step_options(settings_, converter, Action::kConvert, rules).values())) {
            return &converter;
        }
    }
    return nullptr;
}

const ConverterSpec* Claims::converter_for(std::string_view inner) const {
    if (!is_in_variant(inner)) {
        return nullptr;
    }
    if (const ConverterSpec* claimant =
            claiming_rules_.empty() ? nullptr : claimed_by_rule(inner)) {
        return claimant;
    }
    const std::string_view extension = extension_of(inner);
    const auto found = std::ranges::find_if(converters_, [&](const ConverterSpec& it) {
        return inner.starts_with(it.folder) && std::ranges::count(it.extensions, extension) > 0;
    });
    return found != converters_.end() ? &*found : nullptr;
}

}  // namespace kiln::pipeline
