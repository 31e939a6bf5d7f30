#pragma once

#include <chrono>
#include <string>

namespace kiln::pipeline {

/// What Ninja runs for each batch. It starts `program` on the job file and watches it from
/// outside: a job that crashes the program, or outlasts the limit, gets an error as its result,
/// and the program is started again at the next job. The results appear all at once, one line for
/// each job, in `results_file(job_file)`.
void run_batch(const std::string& program, const std::string& job_file, std::chrono::seconds limit);

inline std::string results_file(const std::string& job_file) { return job_file + ".results"; }

}  // namespace kiln::pipeline
