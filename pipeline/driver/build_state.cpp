#include "pipeline/driver/build_state.h"

#include <algorithm>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/database/build_record.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/database/store_upkeep.h"
#include "pipeline/names/unicode.h"
#include "pipeline/settings/settings_file.h"

namespace kiln::pipeline {
namespace {

Settings read_settings(const Buffer& text, const BuildRequest& request) {
    Settings settings = parse_settings(text_of(text), kSettingsFile, request.converters);
    settings.sections.override_with(request.overrides);
    try {
        check_platform(settings, request.target.platform);
        if (!request.target.variant.empty()) {
            check_variant(settings, request.target.variant);
        }
    } catch (const std::invalid_argument& error) {
        throw UsageError(error.what());
    }
    return settings;
}

}  // namespace

BuildState::BuildState(const BuildRequest& build_request, bool distrusts)
    : request(build_request),
      settings_text(read_settings_file()),
      settings(read_settings(settings_text, request)),
      database(open_database()),
      distrusts_store(distrusts) {
    learn_of_store(settings.sections.get(project_settings::kStoreLimit), database);
}

void open_cache(BuildState& state) {
    constexpr std::chrono::minutes kRest(1);
    const BuildRequest& request = state.request;
    const auto now = std::chrono::steady_clock::now();
    const bool is_due =
        !state.cache || (state.cache->warning() && now > state.cache_opened + kRest);
    if (is_due && !request.cache.place.empty() && !request.checks_determinism) {
        state.cache = std::make_unique<SharedCache>(request.cache, state.store, request.jobs);
        state.cache_opened = now;
    }
}

const ConverterSpec* converter_for(const BuildState& state, const std::string& path) {
    return path.starts_with(kAssetsPrefix)
               ? state.claims.converter_for(canonical(path.substr(kAssetsPrefix.size())))
               : nullptr;
}

bool output_is_untouched(BuildState& state) {
    const std::string folder = state.request.target.folder() + "/";
    return std::ranges::all_of(read_published(state.database, state.target), [&](const auto& file) {
        return os::find_stamp(folder + file.name) == file.stamp;
    });
}

}  // namespace kiln::pipeline
