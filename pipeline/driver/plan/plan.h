#pragma once

#include <map>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "pipeline/driver/plan/identity.h"
#include "pipeline/driver/plan/step.h"
#include "pipeline/driver/scan/scan.h"
#include "pipeline/job/companions.h"
#include "pipeline/job/requests.h"
#include "pipeline/job/uses.h"

namespace kiln::pipeline {

/// Turns sources, and then the results of one phase, into the steps of the next. The steps point
/// to recipes that it owns.
class Planner {
public:
    Planner(const Settings& settings, Target target, Identities identities)
        : settings_(settings), target_(std::move(target)), identities_(std::move(identities)) {}

    /// A converter that is told how its assets are used has the second turn.
    enum class Turn { kUsers, kUsed };

    /// Returns a step for each source that can be read, and whose converter's turn it is.
    std::vector<Step> convert(std::span<const Source> sources, Turn turn);

    /// Returns a placeholder for each source that gave no object, so that one fault does not cause
    /// others.
    std::vector<Step> stand_in(std::span<const Source> sources,
                               std::span<const std::vector<Step>> conversions);

    /// Returns a source's step once more, without its result.
    Step with_new_content(const Step& step, const Source& source);

    /// Returns the faults of sources that belong to no step.
    std::vector<Diagnostic> strays() const { return companions_.strays(); }

    /// Notes what finished steps offer and ask for.
    void learn_from(std::span<const Step> finished);

    /// Returns the steps that were asked for since the last call.
    std::vector<Step> combine();

    /// Returns the step that exports workbooks from all of a converter's sources, which must be
    /// readable.
    Step export_to(const std::string& folder, const std::vector<std::string>& languages,
                   const ConverterSpec& converter, std::span<const Source> sources);

private:
    /// A converter and an action, with the rules that apply and the asset's uses.
    using RecipeKey =
        std::tuple<const ConverterSpec*, Action, std::vector<std::size_t>, std::string>;

    const Recipe& recipe(const RecipeKey& key);
    const Recipe& recipe_for_source(const ConverterSpec& converter, Action action,
                                    const std::string& path);
    Step finish(Step step);

    const Settings& settings_;
    Target target_;
    Identities identities_;
    std::map<RecipeKey, Recipe> recipes_;
    RequestBoard board_;
    AssetUses uses_;
    Companions companions_;
    Hasher hasher_;
};

}  // namespace kiln::pipeline
