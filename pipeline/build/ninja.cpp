// Users' file names stay in the job files: Ninja's syntax cannot spell all of them, and its
// commands go through a shell.
#include "pipeline/build/ninja.h"

#include <fmt/core.h>

#include <map>

#include "pipeline/build/batch_runner.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/os/process.h"
#include "pipeline/core/os/program.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/job/job_file.h"

namespace kiln::pipeline {
namespace {

/// With no status in front, Ninja prints a batch's description, its job file, when it ends.
constexpr std::string_view kRule = R"(builddir = {}
rule convert
  command = exec "$$KILN_PROGRAM" run-batch --converter $converter --time-limit {} $in
  description = $in
)";

void write_job_file(const std::string& path, const Batch& batch) {
    std::string lines;
    for (const StaleStep* stale : batch.steps) {
        lines += to_line(stale->step->job());
    }
    os::write_file(path, bytes_of(lines));
}

void take_results(const std::string& job_file, const Batch& batch) {
    const std::string path = results_file(job_file);
    const std::vector<std::string> lines =
        os::find_stamp(path) ? read_lines(path) : std::vector<std::string>();
    for (std::size_t index = 0; index < batch.steps.size(); ++index) {
        Step& step = *batch.steps[index]->step;
        try {
            step.result = parse_result(lines.at(index));
        } catch (const std::exception&) {
            step.result = accident(step.job(), Code::kConverterFailed,
                                   "its converter left no result; the disk may be full");
        }
    }
}

}  // namespace

void run_with_ninja(const std::vector<Batch>& batches, const NinjaSettings& settings,
                    Progress& progress, const std::function<void(const Batch&)>& finished) {
    // A folder of its own, since the converters of a build that was killed may still be writing.
    os::make_folders(kJobsFolder);
    const std::string folder = os::make_unique_folder(std::string(kJobsFolder) + "/");
    std::string manifest = fmt::format(kRule, folder, settings.time_limit.count());
    std::map<std::string, const Batch*> pending;
    for (const Batch& batch : batches) {
        const std::string job_file = fmt::format("{}/{}", folder, pending.size());
        write_job_file(job_file, batch);
        manifest += fmt::format("build {}: convert {}\n  converter = {}\n", results_file(job_file),
                                job_file, batch.converter().name);
        pending[job_file] = &batch;
    }
    os::write_file(folder + "/build.ninja", bytes_of(manifest));

    os::Process ninja(
        {"ninja", "-f", folder + "/build.ninja", "-k", "0", "-j", std::to_string(settings.jobs)},
        {"KILN_PROGRAM=" + os::own_program(),
         "NINJA_STATUS=", fmt::format("{}={}", kJobsVariable, settings.jobs)});
    for (auto line = ninja.read_line(); line.state == os::Process::Line::State::kRead;
         line = ninja.read_line()) {
        if (const auto ended = pending.extract(line.text)) {
            take_results(ended.key(), *ended.mapped());
            finished(*ended.mapped());
        } else {
            progress.print(line.text);
        }
    }
    if (const os::ExitStatus status = ninja.wait(); status.signal != 0) {
        throw std::runtime_error(
            fmt::format("Ninja was stopped ({}); build again", status.describe()));
    }
    for (const auto& [job_file, batch] : pending) {
        take_results(job_file, *batch);
        finished(*batch);
    }
    os::remove_all(kJobsFolder);
}

}  // namespace kiln::pipeline
