#pragma once

#include <map>
#include <vector>

#include "pipeline/link/budgets.h"
#include "pipeline/link/link_view.h"

namespace kiln::pipeline {

/// What each check found when it last ran.
struct LinkFindings {
    std::map<std::size_t, std::vector<Diagnostic>> faults_by_check;
    std::vector<BudgetUse> budgets;
};

/// Runs each check that reads something which has changed, and replaces its findings.
void run_link_checks(LinkInputs& inputs, const Target& target, const LinkChanges& changes,
                     LinkFindings& findings);

/// Runs the checks that hold for any part of a project, such as the one pack of a converter.
std::vector<Diagnostic> check_part_of_project(LinkInputs& inputs);

/// Returns the faults of every check, and of the budgets.
std::vector<Diagnostic> all_faults(const LinkFindings& findings, const Settings& settings);

}  // namespace kiln::pipeline
