#pragma once

#include <span>

#include "pipeline/build/database/file_digests.h"
#include "pipeline/job/job.h"
#include "pipeline/job/probes.h"

namespace kiln::pipeline {

/// Asks again what converters once asked.
class DependencyCheck {
public:
    explicit DependencyCheck(FileDigests& digests) : digests_(digests) {}

    bool holds(const Dependency& dependency);
    bool all_hold(std::span<const Dependency> dependencies);

private:
    FileDigests& digests_;
    NameFinder names_;
};

}  // namespace kiln::pipeline
