#pragma once

#include <map>
#include <set>
#include <string>

#include "pipeline/driver/run/ninja.h"

namespace kiln::pipeline {

/// Decides, for one set of steps, what to believe of a farm's nodes and how long to try again.
class Launcher {
public:
    /// Throws `UsageError` if its program is not here.
    Launcher(const NinjaSettings& settings, Progress& progress);

    /// Prints each line only once, since a launcher that is set up wrongly says the same for each
    /// batch.
    void print(const std::string& line);

    /// Returns what a node must have, as `describe_tools` gives it.
    const std::string& tools_of(const ConverterSpec& converter);

    /// Whether to keep what a node gave.
    bool accepts(const StaleStep& stale, const StepResult& result);

    /// Call this after a round of `tried` steps. Throws `UsageError` if several rounds have brought
    /// nothing.
    void prepare_to_repeat(const std::vector<const StaleStep*>& lost, std::size_t tried);

private:
    const NinjaSettings& settings_;
    Progress& progress_;
    std::set<std::string> printed_;
    std::map<const ConverterSpec*, std::string> tools_;
    std::set<const StaleStep*> had_accidents_;
    std::size_t earlier_accidents_ = 0;
    int fruitless_rounds_ = 0;
};

}  // namespace kiln::pipeline
