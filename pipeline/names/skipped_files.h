#pragma once

#include <string_view>
#include <vector>

#include "pipeline/names/glob_index.h"

namespace kiln::pipeline {

/// Returns whether a file or a folder is one that editors and file managers leave about, or is
/// ignored. `path` is canonical, and under assets/. The folders above it are not looked at.
bool is_skipped(std::string_view path, bool is_folder, const GlobIndex& ignore);

/// Returns whether a build sees the file at this path in the project.
bool is_scanned(std::string_view path, const GlobIndex& ignore);

/// Returns whether a build looks into the folder that this link leads to.
bool is_followed(const std::string& link);

/// Returns the folder and all folders below it, except those that no build looks into.
std::vector<std::string> folders_from(const std::string& folder);

}  // namespace kiln::pipeline
