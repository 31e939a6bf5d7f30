// What a platform's last build stood on and left behind. With it, a build that finds the same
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

std::optional<BuildRecord> find_build(Database& database, const std::string& platform);
void delete_build(Database& database, const std::string& platform);

/// `diagnostics` are those that belong to no step.
void record_build(Database& database, const std::string& platform, const BuildRecord& record,
                  std::span<const Diagnostic> diagnostics);

/// Of the last build itself, and of all its steps.
std::vector<Diagnostic> read_build_diagnostics(Database& database, const std::string& platform);
std::vector<Dependency> read_build_dependencies(Database& database, const std::string& platform);

std::vector<PublishedFile> read_published(Database& database, const std::string& platform);
void record_published(Database& database, const std::string& platform,
                      std::span<const PublishedFile> files);

}  // namespace kiln::pipeline
