#pragma once

#include <map>
#include <set>
#include <string>

#include "formats/scene/scene.h"

namespace kiln::pipeline {

/// Some formats allow equal names, and names that are empty.
class DistinctNames {
public:
    /// Returns a name that has not been taken yet. The second "wheel" becomes "wheel#2".
    std::string take(const std::string& wanted);

private:
    std::set<std::string> taken_;
    std::map<std::string, int> counts_;
};

/// Makes all of the scene's texts UTF-8, and the paths of its nodes, channels and takes distinct.
void make_names_distinct(formats::Scene& scene);

/// Returns the name that a rule's pattern is matched against, which is canonical and has no
/// namespace.
std::string name_for_matching(const formats::SceneNode& node);

}  // namespace kiln::pipeline
