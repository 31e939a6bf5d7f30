// The whole of a converter's program: a command for people, and a worker for the driver.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "pipeline/job/converter.h"
#include "pipeline/job/job_file.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/interposed/machine_failures.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"
#include "tools/cli/command_line.h"
#include "tools/converter/standalone.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    const Converter& converter;
    StandaloneCall call;
    std::string job_file;
    int first_job = 0;
};

int run_job_file(const Arguments& arguments) {
    std::FILE* results = os::reserve_standard_output();
    const os::MachineFailureHandler handler([&](std::string_view message) {
        fmt::print(results, "{}{}\n", kFailureNotice, message);
        std::fflush(results);
    });
    Workspace workspace{ObjectStore(kStoreFolder)};
    if (const char* jobs = std::getenv(kJobsVariable)) {
        workspace.threads = std::clamp(std::stoi(jobs), 1, os::processor_count());
    }
    workspace.announce_wait = [&](std::chrono::seconds time) {
        fmt::print(results, "{}{}\n", kWaitNotice, time.count());
        std::fflush(results);
    };
    const std::vector<std::string> jobs = read_lines(arguments.job_file);
    constexpr std::size_t kFewestJobsOfABundle = 64;
    workspace.bundles_objects = jobs.size() >= kFewestJobsOfABundle;
    for (std::size_t index = arguments.first_job; index < jobs.size(); ++index) {
        const StepResult result =
            run_job(arguments.converter.convert, parse_job(jobs[index]), workspace);
        fmt::print(results, "{} {}", index, to_line(result));
        std::fflush(results);
    }
    return kSuccess;
}

int run(const Arguments& arguments) {
    return arguments.job_file.empty() ? convert_standalone(arguments.converter, arguments.call)
                                      : run_job_file(arguments);
}

}  // namespace
}  // namespace kiln::tools

int main(int argc, char** argv) {
    using namespace kiln::tools;
    const Converter& converter = kiln::pipeline::program_converter();
    const auto define = [&](Command& command) {
        const auto arguments = std::make_shared<Arguments>(Arguments{converter});
        add_standalone_options(command, converter.spec, arguments->call);
        command.option("--job-file", arguments->job_file, "");
        command.option("--first-job", arguments->first_job, 0, "");
        command.runs(run, arguments);
    };
    return run_program({converter.spec.program(), std::string(converter.spec.summary), define},
                       argc, argv);
}
