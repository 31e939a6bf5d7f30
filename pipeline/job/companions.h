#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// Finds the sources that belong to another's step; see `ConverterSpec::companion_mark`.
class Companions {
public:
    /// Records the file if it is a companion of a source, and returns whether it is.
    bool take(const ConverterSpec& converter, const Input& source);

    /// Moves the companions of the source at `path` to its inputs.
    void hand_to(const std::string& path, std::vector<Input>& inputs);

    /// Returns a diagnostic for each companion that no source has taken.
    std::vector<Diagnostic> strays() const;

private:
    std::multimap<std::string, Input> by_owner_;
};

}  // namespace kiln::pipeline
