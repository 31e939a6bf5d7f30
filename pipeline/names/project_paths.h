// Every path in the pipeline is relative to the project's folder, which is the working directory,
// and has forward slashes.
#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

inline constexpr const char* kSettingsFile = "kiln.toml";
inline constexpr const char* kStateFolder = ".kiln";
inline constexpr const char* kDatabaseFile = ".kiln/kiln.db";
inline constexpr const char* kLockFile = ".kiln/lock";
inline constexpr const char* kStoreFolder = ".kiln/store";
inline constexpr const char* kJobsFolder = ".kiln/jobs";
inline constexpr const char* kPreviewsFolder = ".kiln/previews";
inline constexpr const char* kDefaultPlatform = "desktop";
inline constexpr std::string_view kAssetsPrefix = "assets/";

}  // namespace kiln::pipeline
