#pragma once

#include <functional>
#include <string>
#include <vector>

namespace kiln::bench {

inline constexpr double kFrameSeconds = 1.0 / 60;

/// What a command and all its children took.
struct Cost {
    double seconds = 0;
    double cpu_seconds = 0;
    double peak_megabytes = 0;  ///< Of its largest process.
    double written_megabytes = 0;
};

/// Runs a command in a folder, without its output. Throws if it fails.
Cost measure(const std::string& folder, std::vector<std::string> command);

/// The same for `kiln build`.
Cost measure_build(const std::string& project);

double median(std::vector<double> values);

/// The least wall time of several runs.
double best_seconds(const std::function<void()>& work, int rounds = 9);

/// Prints a row of the results' table, and marks a figure that is past its limit.
void report(const std::string& what, double figure, double limit, const std::string& unit,
            const std::string& detail = "");

/// The same for a figure that should be high.
void report_at_least(const std::string& what, double figure, double limit, const std::string& unit,
                     const std::string& detail = "");

}  // namespace kiln::bench
