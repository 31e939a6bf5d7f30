#pragma once

#include <vector>

#include "pipeline/link/link_set.h"
#include "pipeline/names/target.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// How much of one budget a pack, a level or a language takes, or else the whole build.
struct BudgetUse {
    std::string budget;
    std::string subject;  ///< Such as `the level "maps/mine"`.
    std::string file;     ///< The level's source, if it is one.
    std::uint64_t bytes = 0;
    std::uint64_t limit = 0;
    std::vector<const LinkItem*> largest;
};

/// One whose pattern matches nothing has no subject. The items must be sorted.
std::vector<BudgetUse> measure_budgets(const LinkSet& set, const Options& sections,
                                       const Target& target);

std::vector<Diagnostic> check_budgets(const std::vector<BudgetUse>& uses, const Settings& settings);

}  // namespace kiln::pipeline
