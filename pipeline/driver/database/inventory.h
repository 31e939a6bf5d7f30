// All that a platform's last build made, whether or not it was published.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/job.h"

namespace kiln::pipeline {

struct MadeAsset {
    Output output;
    std::int64_t result = 0;
    Digest object;
    std::string subject;  ///< Of its step.
    Action action{};
    std::int64_t microseconds = 0;
};

/// By name and kind.
std::vector<MadeAsset> read_made_assets(Database& database, const std::string& platform);

struct AssetUse {
    std::int64_t result = 0;
    std::string user;  ///< The subject of the step that refers to it.
    Kind kind{};
    std::string name;
};

std::vector<AssetUse> read_asset_uses(Database& database, const std::string& platform);

/// The job that made it, but for the settings that affect no result.
Job read_job(Database& database, const MadeAsset& asset);

}  // namespace kiln::pipeline
