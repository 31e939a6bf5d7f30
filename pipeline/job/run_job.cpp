#include "pipeline/job/run_job.h"

#include <chrono>

#include "formats/bytes/format_error.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

StepResult convert_and_store(Convert convert, Conversion& conversion) {
    try {
        convert(conversion);
    } catch (const formats::FormatError& error) {
        conversion.abandon();
        conversion.report(
            {.code = Code::kFileUnreadable, .message = error.what(), .line = error.line()});
    }
    return conversion.finish();
}

/// The mend may lie in a file that it read, so a watcher needs to know those. One that changed may
/// have been written by the step itself, and would start build after build.
StepResult failure_of(Conversion& conversion, const Accident& error) {
    StepResult result = accident(conversion.job(), error.code(), error.what());
    if (error.code() != Code::kFileChanged) {
        conversion.abandon();
        result.details.dependencies = conversion.finish().details.dependencies;
    }
    return result;
}

}  // namespace

StepResult run_job(Convert convert, const Job& job, Workspace& workspace) {
    const auto start = std::chrono::steady_clock::now();
    Conversion conversion(job, workspace);
    try {
        StepResult result = convert_and_store(convert, conversion);
        result.microseconds =
            (std::chrono::steady_clock::now() - start) / std::chrono::microseconds(1);
        result.started = os::now_ns() / 1000 - result.microseconds;
        return result;
    } catch (const Accident& error) {
        return failure_of(conversion, error);
    } catch (const std::bad_alloc&) {
        return accident(job, Code::kConverterFailed, "out of memory; build with a lower -j");
    } catch (const std::exception& error) {
        return accident(job, Code::kConverterFailed, error.what());
    }
}

}  // namespace kiln::pipeline
