#include "pipeline/driver/run/batch_runner.h"

#include <fmt/format.h>

#include "pipeline/driver/plan/identity.h"
#include "pipeline/job/job_file.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/os/file.h"
#include "pipeline/os/interruption.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

using State = os::Process::Line::State;

/// A converter fills and frees many megabytes for each job. Huge pages, and keeping freed memory
/// for the next job, spare it nine in ten page faults.
const std::vector<std::string> kAllocatorSettings{
    "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.mxfast=0:"
    "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=134217728"};

/// A result starts with its job's number, so that nothing else can be taken for it.
os::Process::Line read_result(os::Process& converter, std::size_t job, std::chrono::seconds limit) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point deadline = Clock::now() + limit;
    const std::string prefix = fmt::format("{} ", job);
    while (Clock::now() < deadline) {
        auto line = converter.read_line(
            std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now()));
        if (line.state != State::kRead || line.text.starts_with(prefix)) {
            line.text.erase(0, prefix.size());
            return line;
        }
        if (line.text.starts_with(kWaitNotice)) {
            deadline += std::chrono::seconds(std::stoi(line.text.substr(kWaitNotice.size())));
        }
    }
    return {State::kTimedOut, ""};
}

StepResult crashed(const Job& job, std::string_view program, const os::ExitStatus& status) {
    return accident(
        job, Code::kConverterFailed,
        fmt::format("{} stopped while it worked on this file ({}); if the file opens in "
                    "its own program, please report this with the file",
                    program, status.describe()));
}

StepResult timed_out(const Job& job, std::string_view program, std::chrono::seconds limit) {
    return accident(job, Code::kConverterTimeout,
                    fmt::format("{} did not finish this file in {} s; if it is only large, raise "
                                "time-limit under [build] in kiln.toml",
                                program, limit.count()));
}

std::string run_jobs(const std::vector<std::string>& jobs, const BatchCall& call) {
    const std::string& program = call.program;
    std::string results;
    std::optional<os::Process> converter;
    for (std::size_t index = 0; index < jobs.size(); ++index) {
        if (!converter) {
            converter.emplace(std::vector<std::string>{program, "--job-file", call.job_file,
                                                       "--first-job", std::to_string(index)},
                              kAllocatorSettings);
            os::Interruption::pass_on_to(converter->id());
        }
        const os::Process::Line line = read_result(*converter, index, call.limit);
        if (line.state == State::kRead) {
            results += line.text + "\n";
            continue;
        }
        os::Interruption::pass_on_to(0);
        const os::ExitStatus status = converter->kill();
        converter.reset();
        if (os::Interruption::has_come()) {
            break;
        }
        const Job job = parse_job(jobs[index]);
        results +=
            to_line(line.state == State::kTimedOut ? timed_out(job, file_name(program), call.limit)
                                                   : crashed(job, file_name(program), status));
    }
    if (converter) {
        os::Interruption::pass_on_to(0);
        converter->kill();
    }
    return results;
}

std::string describe_own_file(std::string_view name) {
    return fmt::format("{} {}", name, digest_of_file(os::beside_own_program(name)).hex());
}

/// Each line starts with a name. Kiln's own files come first, then an empty line and the libraries.
void check_tools(const BatchCall& call) {
    const std::string libraries = "\n" + ask_library_versions_of(call.program);
    bool is_library = false;
    for (const std::string& line : read_lines(tools_file(call.job_file))) {
        if (line.empty()) {
            is_library = true;
            continue;
        }
        const std::string name = line.substr(0, line.rfind(' '));
        const bool is_alike = is_library ? libraries.find("\n" + line + "\n") != std::string::npos
                                         : describe_own_file(name) == line;
        if (!is_alike) {
            throw std::runtime_error(fmt::format(
                "a node lacks the build's own {}, and so could give other bytes; install the same "
                "Kiln and libraries on every machine",
                name));
        }
    }
}

}  // namespace

std::string describe_tools(const ConverterSpec& converter, const std::string& libraries) {
    std::string lines = describe_own_file(converter.program()) + "\n";
    for (const std::string_view module : converter.modules) {
        lines += describe_own_file(module) + "\n";
    }
    return lines + "\n" + libraries;
}

void run_batch(const BatchCall& call) {
    const std::vector<std::string> jobs = read_lines(call.job_file);
    if (os::find_stamp(tools_file(call.job_file))) {
        check_tools(call);
    }
    const os::Interruption interruption;
    os::write_file(results_file(call.job_file), bytes_of(run_jobs(jobs, call)));
}

}  // namespace kiln::pipeline
