#pragma once

#include <span>

#include "pipeline/driver/scan/scan.h"
#include "pipeline/job/file_name_index.h"
#include "pipeline/job/job.h"
#include "pipeline/job/probes.h"

namespace kiln::pipeline {

/// Asks again what converters once asked.
class DependencyCheck {
public:
    DependencyCheck(FileDigests& digests, std::span<const Source> sources)
        : digests_(digests), unindexed_(sources) {}

    /// Returns whether the answer is still the same. A file that cannot be read counts as changed.
    bool holds(const Dependency& dependency);
    bool all_hold(std::span<const Dependency> dependencies);

private:
    Digest answer(const Dependency& dependency);
    Digest answer_on_content(const Dependency& dependency);

    FileDigests& digests_;
    NameFinder names_;
    FileNameIndex file_names_;
    std::span<const Source> unindexed_;  ///< Few builds need the index.
};

}  // namespace kiln::pipeline
