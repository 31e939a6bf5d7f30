#pragma once

#include "pipeline/driver/plan/step.h"
#include "pipeline/driver/scan/source.h"
#include "pipeline/names/glob.h"

namespace kiln::pipeline {

/// The sources whose steps are to run whatever results are known, as `--reconvert` names them.
class Reconversion {
public:
    /// Takes paths or globs, with or without assets/. Throws `UsageError` for one that matches no
    /// source that is converted.
    Reconversion(std::span<const std::string> patterns, std::span<const Source> sources);

    /// Returns whether the step is done for any of those sources.
    bool includes(const Step& step) const;

private:
    std::set<std::string> paths_;
};

}  // namespace kiln::pipeline
