#pragma once

#include <memory>
#include <ranges>

#include <span>
#include <string>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// The part of a recipe that decides its results, and that the database keeps.
struct RecipeRecord {
    Digest digest;  ///< The digest of the identity, the action and the options' text.
    Digest converter_identity;
    std::string options_text;  ///< Only the options that affect the result.
};

/// What many steps share: a converter, and one set of its settings.
struct Recipe {
    const ConverterSpec* converter = nullptr;
    Action action = Action::kConvert;
    Options options;
    RecipeRecord record;
};

/// What a step has besides, unless it converts one source alone.
struct Gathering {
    std::vector<Input> inputs;            ///< Objects, or the source and its companions.
    std::vector<std::string> requesters;  ///< The sources that asked for a combining step.
    RequestType request = RequestType::kMerge;
    std::vector<std::string> languages;  ///< See `Job::languages`.
};

/// A project may have a million of these, so what few of them need is in a `Gathering`.
struct Step {
    const Recipe* recipe = nullptr;
    std::string subject;
    Digest content;  ///< The digest of the source that it converts.
    std::unique_ptr<Gathering> gathering;
    std::uint64_t input_bytes = 0;

    /// The digest of the recipe, the subject and the inputs. With the dependencies that a run
    /// discovers, it decides the result.
    Digest key;

    StepResult result;

    std::vector<Input> inputs() const;
    RequestType request() const { return gathering ? gathering->request : RequestType::kMerge; }
    Job job() const;

    /// Returns the sources that this step is done for.
    std::span<const std::string> sources() const;
};

/// Returns whether a step gave an object that may be reused, and that no other step takes in.
bool stands_alone(const StepResult& result);

/// Orders the steps of a phase by subject, in scan order, and then by converter.
bool comes_before(const Step& a, const Step& b);

/// The steps are in order, and keep their addresses while others come and go.
using Phase = std::vector<std::unique_ptr<Step>>;

/// The steps of each phase were planned from the results of those before it.
using Phases = std::vector<Phase>;

/// Returns a view of the steps of these phases.
inline auto steps_of(std::span<const Phase> phases) {
    const auto follow = [](const std::unique_ptr<Step>& step) -> const Step& { return *step; };
    return phases | std::views::join | std::views::transform(follow);
}

}  // namespace kiln::pipeline
