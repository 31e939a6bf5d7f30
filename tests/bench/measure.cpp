#include "tests/bench/measure.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "pipeline/os/program.h"

namespace kiln::bench {
namespace {

double to_seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
}

[[noreturn]] void become(const std::string& folder, std::vector<std::string>& command) {
    std::vector<char*> words(command.size() + 1);
    std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
    const int nothing = open("/dev/null", O_WRONLY);
    dup2(nothing, STDOUT_FILENO);
    dup2(nothing, STDERR_FILENO);
    if (chdir(folder.c_str()) == 0) {
        execvp(words[0], words.data());
    }
    _exit(127);
}

void print_row(const std::string& what, double figure, const std::string& unit,
               const std::string& limit, const std::string& detail, bool is_past) {
    fmt::print("{:<44} {:>8.2f} {:<20} {:<14} {}{}\n", what, figure, unit, limit, detail,
               is_past ? "  PAST THE LIMIT" : "");
    std::fflush(stdout);
}

}  // namespace

Cost measure(const std::string& folder, std::vector<std::string> command) {
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        become(folder, command);
    }
    int status = 0;
    rusage usage{};
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0) {
        throw std::runtime_error(command.front() + " failed in " + folder);
    }
    return {
        .seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
        .cpu_seconds = to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime),
        .peak_megabytes = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6,
        .written_megabytes = static_cast<double>(usage.ru_oublock) * 512 / 1e6};
}

Cost measure_build(const std::string& project) {
    return measure(project, {pipeline::os::beside_own_program("kiln"), "build"});
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double best_seconds(const std::function<void()>& work, int rounds) {
    std::vector<double> times;
    for (int round = 0; round < rounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work();
        times.push_back(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return std::ranges::min(times);
}

void report(const std::string& what, double figure, double limit, const std::string& unit,
            const std::string& detail) {
    print_row(what, figure, unit, fmt::format("at most {}", limit), detail, figure > limit);
}

void report_at_least(const std::string& what, double figure, double limit, const std::string& unit,
                     const std::string& detail) {
    print_row(what, figure, unit, fmt::format("at least {}", limit), detail, figure < limit);
}

}  // namespace kiln::bench
