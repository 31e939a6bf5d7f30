#pragma once

#include <map>
#include <shared_mutex>
#include <tuple>

#include "pipeline/driver/plan/identity.h"
#include "pipeline/driver/plan/step.h"
#include "pipeline/driver/scan/source.h"
#include "pipeline/job/requests.h"
#include "pipeline/job/uses.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

/// A converter that is told how its assets are used has the second turn.
enum class Turn { kUsers, kUsed };

/// Returns whether it is this converter's turn. It may be null.
bool has_turn(const ConverterSpec* converter, Turn turn);

/// What became of a turn's companions; see `ConverterSpec::companion_mark`.
struct CompanionPlan {
    std::set<std::string> owners;    ///< The assets that they name, whether or not those exist.
    std::vector<Diagnostic> strays;  ///< The faults of those that no step has.
};

struct Conversions {
    Phase steps;
    CompanionPlan companions;
};

/// Turns sources, and then the requests of one phase, into the steps of the next. The steps point
/// to recipes that it owns.
class Planner {
public:
    Planner(const Settings& settings, Target target, Identities identities, int threads)
        : settings_(settings),
          target_(std::move(target)),
          identities_(std::move(identities)),
          threads_(threads) {}

    /// Returns a step for each source that can be read, and whose converter's turn it is. The
    /// sources must be in scan order.
    Conversions convert(std::span<const Source> sources, Turn turn, const AssetUses& uses);

    /// Returns a placeholder for each source that gave no object, so that one fault does not cause
    /// others.
    Phase stand_in(std::span<const Source> sources, std::span<const Phase> conversions,
                   const AssetUses& uses);

    /// Returns the steps that earlier ones asked for.
    Phase combine(std::vector<RequestedStep> requested, const AssetUses& uses);

    /// Returns the step that exports workbooks from these sources of a converter.
    Step export_to(const std::string& folder, const std::vector<std::string>& languages,
                   const ConverterSpec& converter, std::vector<Input> sources);

private:
    /// A converter and an action, with the rules that apply and the asset's uses.
    using RecipeKey =
        std::tuple<const ConverterSpec*, Action, std::vector<std::size_t>, std::string>;

    const Recipe& recipe(const RecipeKey& key);
    Recipe make_recipe(const RecipeKey& key) const;
    std::unique_ptr<Step> step_by_rules(const ConverterSpec& converter, Action action,
                                        const std::string& path, const AssetUses& uses);
    Phase convert_each(std::span<const Source> sources, Turn turn, const AssetUses& uses);

    const Settings& settings_;
    Target target_;
    Identities identities_;
    int threads_;
    std::map<RecipeKey, Recipe> recipes_;
    std::shared_mutex recipes_mutex_;
};

}  // namespace kiln::pipeline
