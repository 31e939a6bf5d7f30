#include "pipeline/job/run_job.h"

#include <algorithm>
#include <chrono>

#include "formats/bytes/format_error.h"
#include "pipeline/job/fields.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/allocation_limit.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {
namespace {

StepResult convert_and_store(Convert convert, Conversion& conversion) {
    try {
        os::with_allocation_limit(os::kLargestBlock, [&] { convert(conversion); });
    } catch (const formats::FormatError& error) {
        conversion.abandon();
        conversion.report(
            {.code = Code::kFileUnreadable, .message = error.what(), .line = error.line()});
    }
    return conversion.finish();
}

/// The result keeps the step's dependencies, since the fix may lie in one and a watcher must know
/// them. It keeps none after `file-changed`: the step itself may have written that file, and would
/// start build after build.
StepResult failure_of(Conversion& conversion, const Accident& error) {
    StepResult result = accident(conversion.job(), error.code(), error.what());
    if (error.code() != Code::kFileChanged) {
        conversion.abandon();
        result.details.dependencies = conversion.finish().details.dependencies;
    }
    return result;
}

StepResult result_of(Convert convert, const Job& job, Workspace& workspace) {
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

/// A library's message or a name from a source may hold any bytes, and reports must be UTF-8.
template <class T>
void repair_texts(T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
        value = to_valid_utf8(std::move(value));
    } else if constexpr (std::is_aggregate_v<T>) {
        for_each_field(value, [](auto& field) { repair_texts(field); });
    }
}

}  // namespace

StepResult run_job(Convert convert, const Job& job, Workspace& workspace) {
    StepResult result = result_of(convert, job, workspace);
    std::ranges::for_each(result.details.diagnostics, repair_texts<Diagnostic>);
    std::ranges::for_each(result.details.references, repair_texts<Reference>);
    return result;
}

}  // namespace kiln::pipeline
