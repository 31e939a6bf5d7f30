#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "pipeline/kinds/text/fit/trial_values.h"

namespace kiln::pipeline {

/// Appends the lengths that decide whether a filled string fits, such as those of its words.
using Profiler = std::function<void(Arguments, std::vector<float>&)>;

/// Trying every string with every name, or pair of names, would take too long. A name is harmless
/// if another of its kind gives a profile that is nowhere shorter. That depends only on how the
/// name is used and on what touches it, so strings that are alike in those share the answer.
class WorstNames {
public:
    /// Removes the harmless names from a string's trials.
    void drop_harmless(const CheckedString& string, Trials& trials, const Profiler& profile);

private:
    std::map<std::string, TagTrials> by_use_;
};

}  // namespace kiln::pipeline
