#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/job/object_store.h"
#include "pipeline/link/budgets.h"
#include "pipeline/report/outcome.h"
#include "pipeline/report/page/content.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline::page {

/// The step that compiled a language.
struct LanguageStep {
    std::string_view tag;
    std::string_view summary;
    std::span<const std::string> own_files;
    Digest key;
};

/// A build that has ended, as the driver holds it.
struct BuildView {
    const Target& target;
    const Settings& settings;
    const Outcome& outcome;
    const LinkSet& links;
    const ObjectStore& store;
    std::span<const BudgetUse> budgets;
    std::vector<LanguageStep> languages;

    /// Null for a path that no converter takes.
    std::function<const ConverterSpec*(const std::string&)> converter_for;
};

/// These read no object but the strings of a language in which a text overflows, and so throw
/// `StoreDamaged`.
Build describe_build(const BuildView& view);
Build describe_language(const BuildView& view, const std::string& language);

Build describe_failure(const Target& target, std::string message);

}  // namespace kiln::pipeline::page
