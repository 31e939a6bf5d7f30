#include "pipeline/job/job.h"

namespace kiln::pipeline {

std::vector<Output> outputs_of(const Pack& object) {
    std::vector<Output> outputs;
    for (std::size_t index = 0; index < object.entry_count(); ++index) {
        const Entry entry = object.entry(index);
        outputs.push_back(
            {entry.kind, std::string(entry.name), entry.bytes.size(), entry.checksum});
    }
    return outputs;
}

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
