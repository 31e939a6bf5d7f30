// A job file holds one job a line, and a converter answers with one result a line. A line is the
// value as serialization.h writes it, with its control characters escaped.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job/job.h"

namespace kiln::pipeline {

/// A converter prints this and a number of seconds, to have them added to its time limit.
inline constexpr std::string_view kWaitNotice = "waiting ";

/// A converter prints this and a message when the machine has failed it, and then ends.
inline constexpr std::string_view kFailureNotice = "failed ";

/// The variable of the environment in which a build gives converters its -j.
inline constexpr const char* kJobsVariable = "KILN_JOBS";

/// These return a line with its line break.
std::string to_line(const Job& job);
std::string to_line(const StepResult& result);

/// These take a line without its line break. They throw `DecodingError` if it is cut short.
Job parse_job(std::string_view line);
StepResult parse_result(std::string_view line);

/// Returns the lines of a file, without their line breaks.
std::vector<std::string> read_lines(const std::string& path);

/// Works as `read_lines` does, but returns no lines if there is no such file.
std::vector<std::string> read_lines_if_any(const std::string& path);

}  // namespace kiln::pipeline
