#include "pipeline/job/job.h"

namespace kiln::pipeline {

StepResult accident(const Job& job, Code code, std::string message) {
    const bool has_own_file = job.action != Action::kCombine || job.inputs.empty();
    if (!has_own_file) {
        message = "while building \"" + job.subject + "\": " + message;
    }
    StepResult result;
    result.repeatable = false;
    result.details.diagnostics.push_back(
        {code, std::move(message), has_own_file ? job.subject : job.inputs.front().path});
    return result;
}

}  // namespace kiln::pipeline
