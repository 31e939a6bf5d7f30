#pragma once

#include <string>

#include "pipeline/names/project_paths.h"

namespace kiln::pipeline {

/// What one build is for.
struct Target {
    std::string platform = kDefaultPlatform;
    std::string variant;  ///< Empty for the whole game.

    /// Returns the name of its output folder, which the database uses too. Neither part can hold a
    /// dot.
    std::string name() const { return variant.empty() ? platform : platform + "." + variant; }
    std::string folder() const { return "out/" + name(); }
};

}  // namespace kiln::pipeline
