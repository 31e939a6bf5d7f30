#include "pipeline/driver/plan/step.h"

#include "pipeline/driver/scan/source.h"

namespace kiln::pipeline {

std::vector<Input> Step::inputs() const {
    if (gathering) {
        return gathering->inputs;
    }
    return recipe->action == Action::kConvert ? std::vector<Input>{{subject, content}}
                                              : std::vector<Input>();
}

Job Step::job() const {
    Job job{recipe->action, subject, inputs(), recipe->options, request()};
    if (gathering) {
        job.languages = gathering->languages;
    }
    return job;
}

std::span<const std::string> Step::sources() const {
    const bool was_requested = gathering && !gathering->requesters.empty();
    return was_requested ? std::span<const std::string>(gathering->requesters)
                         : std::span(&subject, 1);
}

bool stands_alone(const StepResult& result) {
    return result.object && result.repeatable && result.details.topics.empty() &&
           result.details.requests.empty();
}

bool comes_before(const Step& a, const Step& b) {
    return a.subject != b.subject ? in_scan_order(a.subject, b.subject)
                                  : a.recipe->converter->name < b.recipe->converter->name;
}

}  // namespace kiln::pipeline
