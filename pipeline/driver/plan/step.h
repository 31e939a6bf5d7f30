#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// What many steps share: a converter, and one set of its settings.
struct Recipe {
    const ConverterSpec* converter = nullptr;
    Digest converter_identity;
    Action action = Action::kConvert;
    Options options;
    std::string options_text;  ///< Only the options that affect the result.
    Digest digest;             ///< The digest of the identity, the action and that text.
};

struct Step {
    const Recipe* recipe = nullptr;
    std::string subject;
    std::vector<Input> inputs;
    std::vector<std::string> requesters;  ///< The sources that asked for a combining step.
    std::uint64_t input_bytes = 0;
    RequestType request = RequestType::kMerge;

    /// The digest of the recipe, the subject and the inputs. With the dependencies that a run
    /// discovers, it decides the result.
    Digest key;
    StepResult result;

    std::vector<std::string> languages;  ///< See `Job::languages`.

    Job job() const {
        return {recipe->action, subject, inputs, recipe->options, request, languages};
    }

    /// The sources that this step is done for.
    std::span<const std::string> sources() const {
        return requesters.empty() ? std::span(&subject, 1) : requesters;
    }
};

/// Whether a step gave an object that may be reused, and that no other step takes in.
inline bool stands_alone(const StepResult& result) {
    return result.object && result.repeatable && result.details.topics.empty() &&
           result.details.requests.empty();
}

/// The steps of each phase were planned from the results of those before it.
using Phases = std::vector<std::vector<Step>>;

}  // namespace kiln::pipeline
