#include "pipeline/link/link_checks.h"

#include <algorithm>
#include <iterator>

#include "pipeline/link/references.h"

namespace kiln::pipeline {
namespace {

std::vector<LinkCheck> all_checks(const LinkRules& rules) {
    std::vector<LinkCheck> checks = rules.checks;
    checks.push_back({.reads = {.members = true}, .run = check_references});
    return checks;
}

}  // namespace

void run_link_checks(LinkInputs& inputs, const Target& target, const LinkChanges& changes,
                     LinkFindings& findings) {
    const LinkRules& rules = inputs.set().rules();
    const std::vector<LinkCheck> checks = all_checks(rules);
    for (std::size_t index = 0; index < checks.size(); ++index) {
        if (const LinkCheck& check = checks[index]; changes.touch(check.reads, rules)) {
            findings.faults_by_check[index] = check.run(LinkView(inputs, check.reads));
        }
    }
    if (const Reads reads{.sizes = true}; changes.touch(reads, rules)) {
        findings.budgets = measure_budgets(LinkView(inputs, reads), target);
    }
}

std::vector<Diagnostic> check_part_of_project(LinkInputs& inputs) {
    std::vector<Diagnostic> faults;
    for (const LinkCheck& check : all_checks(inputs.set().rules())) {
        if (!check.needs_all_sources) {
            std::ranges::move(check.run(LinkView(inputs, check.reads)), std::back_inserter(faults));
        }
    }
    return faults;
}

std::vector<Diagnostic> all_faults(const LinkFindings& findings, const Settings& settings) {
    std::vector<Diagnostic> faults = check_budgets(findings.budgets, settings);
    for (const auto& [check, found] : findings.faults_by_check) {
        faults.insert(faults.end(), found.begin(), found.end());
    }
    return faults;
}

}  // namespace kiln::pipeline
