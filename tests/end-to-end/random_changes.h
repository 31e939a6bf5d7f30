// What people and machines do to a project. Each source has few contents, so that edits are often
// undone, and entries often equal.
#pragma once

#include <random>

#include "tests/project/project.h"

namespace kiln::testing {

/// 1, or the range that KILN_SEEDS gives, as in "2-200".
std::vector<unsigned> seeds_to_try();

class RandomChanges {
public:
    /// Gives the project its settings and about half of the sources.
    RandomChanges(const Project& project, unsigned seed);

    /// Each of these returns a description of what it did.
    std::string change_sources_or_settings();
    std::string damage_state();

    std::size_t below(std::size_t end) { return random_() % end; }

private:
    std::string pick(const Words& words) { return words[below(words.size())]; }
    std::string content_for(const std::string& name);
    std::string any_settings();
    std::string rename_source();

    const Project& project_;
    std::mt19937 random_;
};

}  // namespace kiln::testing
