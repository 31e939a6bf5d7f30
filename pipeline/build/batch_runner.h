#pragma once

#include <chrono>
#include <string>

namespace kiln::pipeline {

struct BatchCall {
    std::string program;
    std::string job_file;
    std::chrono::seconds limit{};

    /// On another machine: the digest of the library versions that the steps' keys were made with.
    std::string libraries;
};

/// What Ninja runs for each batch. It starts the program on the job file and watches it from
/// outside: a job that crashes the program, or outlasts the limit, gets an error as its result,
/// and the program is started again at the next job. The results appear all at once, one line for
/// each job, in `results_file(job_file)`. After an interruption that holds those that were done.
void run_batch(const BatchCall& call);

inline std::string results_file(const std::string& job_file) { return job_file + ".results"; }

}  // namespace kiln::pipeline
