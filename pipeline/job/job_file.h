// A job file holds one job a line, and a converter answers with one result a line, both as JSON.
// Parsing throws `std::exception` for a line that is not what it should be.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// A converter prints this and a number of seconds, to have them added to its time limit.
inline constexpr std::string_view kWaitNotice = "waiting ";

/// The variable of the environment in which a build gives converters its -j.
inline constexpr const char* kJobsVariable = "KILN_JOBS";

std::string to_line(const Job& job);
std::string to_line(const StepResult& result);

Job parse_job(std::string_view line);
StepResult parse_result(std::string_view line);

std::vector<std::string> read_lines(const std::string& path);

}  // namespace kiln::pipeline
