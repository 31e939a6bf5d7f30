#pragma once

#include <chrono>
#include <string>

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

struct BatchCall {
    std::string program;
    std::string job_file;
    std::chrono::seconds limit{};
};

/// What Ninja runs for each batch. It starts the program on the job file and watches it from
/// outside: a job that crashes the program, or outlasts the limit, gets an error as its result,
/// and the program is started again at the next job. The results appear all at once, one line for
/// each job, in `results_file(job_file)`. After an interruption that holds those that were done.
///
/// Throws `std::runtime_error` if there is a `tools_file(job_file)` that this machine does not fit.
void run_batch(const BatchCall& call);

/// Returns what another machine must have too, if its results are to be those of this one.
std::string describe_tools(const ConverterSpec& converter, const std::string& libraries);

/// These return the paths of the files that lie beside a job file.
inline std::string tools_file(const std::string& job_file) { return job_file + ".tools"; }
inline std::string results_file(const std::string& job_file) { return job_file + ".results"; }

}  // namespace kiln::pipeline
