// The inputs and the output of a platform's last build. With it, a build that finds the same
// inputs need not read or plan a single step.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/job/job.h"
#include "pipeline/link/publish.h"

namespace kiln::pipeline {

struct BuildRecord {
    Digest inputs;
    bool published = false;
};

/// Returns the record of a platform's last build, if that finished.
std::optional<BuildRecord> find_build(Database& database, const std::string& platform);

/// Forgets that a platform's last build finished, and that build's own diagnostics.
void delete_build(Database& database, const std::string& platform);

/// Records a finished build. `diagnostics` are those that belong to no step.
void record_build(Database& database, const std::string& platform, const BuildRecord& record,
                  std::span<const Diagnostic> diagnostics);

/// Returns the diagnostics of the last build itself, and of all its steps.
std::vector<Diagnostic> read_build_diagnostics(Database& database, const std::string& platform);

/// Returns what the last build's steps discovered, each dependency once.
std::vector<Dependency> read_build_dependencies(Database& database, const std::string& platform);

/// These read and replace the list of the files that a platform's last build published.
std::vector<PublishedFile> read_published(Database& database, const std::string& platform);
void record_published(Database& database, const std::string& platform,
                      std::span<const PublishedFile> files);

}  // namespace kiln::pipeline
