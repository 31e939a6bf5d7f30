#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// Finds the sources that belong to another's step; see `ConverterSpec::companion_mark`.
class Companions {
public:
    /// Tells whether it is one, and then keeps it.
    bool take(const ConverterSpec& converter, const Input& source);

    /// Moves a source's own to its inputs.
    void hand_to(const std::string& path, std::vector<Input>& inputs);

    /// For those that no source asked for.
    std::vector<Diagnostic> strays() const;

private:
    std::multimap<std::string, Input> by_owner_;
};

}  // namespace kiln::pipeline
