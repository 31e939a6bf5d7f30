// Users' file names stay in the job files: Ninja's syntax cannot spell all of them, and its
// commands may go through a shell.
#include "pipeline/driver/run/ninja.h"

#include <fmt/format.h>

#include <map>
#include <memory>

#include "pipeline/cache/cache_place.h"
#include "pipeline/driver/run/batch_runner.h"
#include "pipeline/driver/run/launcher.h"
#include "pipeline/job/job_file.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/interruption.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

using Steps = std::vector<const StaleStep*>;
using Finished = std::function<void(const Batch&)>;

/// NINJA_STATUS is empty, so when a batch ends Ninja prints only its description, which is its job
/// file. A batch never writes the output that Ninja knows of, since Ninja deletes that after an
/// interruption.
constexpr std::string_view kRule = R"(builddir = {}
rule convert
  command = {} --time-limit {} --converter $by $in
  description = $in
)";

os::CommandLine batch_command(std::vector<std::string> launcher) {
    launcher.insert(launcher.end(),
                    {os::own_program(), "run-batch", "-C", os::working_folder_for_child()});
    return os::to_command_line(launcher);
}

std::string escaped_for_ninja(std::string_view line) {
    std::string escaped;
    for (const char letter : line) {
        escaped.append(letter == '$' ? 2 : 1, letter);
    }
    return escaped;
}

void write_job_file(const std::string& path, const Batch& batch) {
    std::string lines;
    for (const StaleStep* stale : batch.steps) {
        lines += to_line(stale->step->job());
    }
    os::write_file(path, bytes_of(lines));
}

/// One run of Ninja.
class Round {
public:
    /// `launcher` is null for steps that run here.
    Round(const NinjaSettings& settings, Progress& progress, Launcher* launcher,
          const Finished& finished)
        : settings_(settings), progress_(progress), launcher_(launcher), finished_(finished) {
        // Each round has its own folder, since the converters of a build that was killed may still
        // be writing.
        os::make_folders(kJobsFolder);
        folder_ = os::make_unique_folder(std::string(kJobsFolder) + "/");
    }

    /// Returns the steps to try again.
    Steps run(const std::vector<Batch>& batches) {
        os::write_file(folder_ + "/build.ninja", bytes_of(write_batches(batches)));
        const os::Interruption interruption;
        os::Process ninja({"ninja", "-f", folder_ + "/build.ninja", "-k", "0", "-j",
                           std::to_string(settings_.jobs)},
                          environment());
        os::Interruption::pass_on_to(ninja.id());
        for (auto line = ninja.read_line(); line.state == os::Process::Line::State::kRead;
             line = ninja.read_line()) {
            if (const auto ended = pending_.extract(line.text)) {
                take_results(ended.key(), *ended.mapped());
            } else if (!is_ninjas_own(line.text)) {
                launcher_ != nullptr ? launcher_->print(line.text) : progress_.print(line.text);
            }
        }
        os::Interruption::pass_on_to(0);
        if (const os::ExitStatus status = ninja.wait();
            status.signal != 0 && !os::Interruption::has_come()) {
            throw std::runtime_error(
                fmt::format("Ninja was stopped ({}); build again", status.describe()));
        }
        for (const auto& [job_file, batch] : pending_) {
            take_results(job_file, *batch);
        }
        os::remove_all(kJobsFolder);
        return lost_;
    }

private:
    /// Ninja's lines about a failed command are left out. They tell less than the command's own
    /// output, or the result.
    bool is_ninjas_own(const std::string& line) const {
        return line.starts_with("FAILED: ") || line.starts_with(command_.line) ||
               line.starts_with("ninja: build stopped");
    }

    std::string write_batches(const std::vector<Batch>& batches) {
        std::string manifest = fmt::format(kRule, folder_, escaped_for_ninja(command_.line),
                                           settings_.time_limit.count());
        for (const Batch& batch : batches) {
            const std::string job_file = fmt::format("{}/{}", folder_, pending_.size());
            write_job_file(job_file, batch);
            if (launcher_ != nullptr) {
                os::write_file(tools_file(job_file),
                               bytes_of(launcher_->tools_of(batch.converter())));
            }
            manifest += fmt::format("build {0}.never: convert {0}\n  by = {1}\n", job_file,
                                    batch.converter().name);
            pending_[job_file] = &batch;
        }
        return manifest;
    }

    std::vector<std::string> environment() const {
        std::vector<std::string> variables = settings_.variables;
        variables.insert(variables.end(), command_.variables.begin(), command_.variables.end());
        variables.insert(variables.end(),
                         {"NINJA_STATUS=", fmt::format("{}={}", kJobsVariable, settings_.jobs)});
        // A farm may record a job's environment, and a studio's command may print it.
        for (const char* secret : {kCacheVariable, kCacheTokenVariable}) {
            variables.push_back(fmt::format("{}=", secret));
        }
        return variables;
    }

    static std::optional<StepResult> result_in(const std::vector<std::string>& lines,
                                               std::size_t index) try {
        return parse_result(lines.at(index));
    } catch (const std::exception&) {
        return std::nullopt;
    }

    void take_results(const std::string& job_file, const Batch& batch) {
        os::open_folder(folder_);  // This makes NFS forget that the file was missing.
        const std::vector<std::string> lines = read_lines_if_any(results_file(job_file));
        Batch done;
        for (std::size_t index = 0; index < batch.steps.size(); ++index) {
            std::optional<StepResult> result = result_in(lines, index);
            const StaleStep& stale = *batch.steps[index];
            const bool is_lost = launcher_ != nullptr
                                     ? !result || !launcher_->accepts(stale, *result)
                                     : !result && os::Interruption::has_come();
            if (is_lost) {
                lost_.push_back(&stale);
                continue;
            }
            stale.step->result =
                result ? std::move(*result)
                       : accident(stale.step->job(), Code::kConverterFailed,
                                  "its converter left no result; the disk may be full");
            done.steps.push_back(&stale);
        }
        if (!done.steps.empty()) {
            finished_(done);
        }
    }

    const NinjaSettings& settings_;
    Progress& progress_;
    Launcher* launcher_;
    const Finished& finished_;
    os::CommandLine command_ = batch_command(settings_.launcher);
    std::string folder_;
    std::map<std::string, const Batch*> pending_;
    Steps lost_;
};

}  // namespace

void run_with_ninja(const std::vector<StaleStep>& stale, const NinjaSettings& settings,
                    Progress& progress, const Finished& finished) {
    const auto launcher =
        settings.launcher.empty() ? nullptr : std::make_unique<Launcher>(settings, progress);
    Steps waiting;
    for (const StaleStep& step : stale) {
        waiting.push_back(&step);
    }
    while (!waiting.empty() && !os::Interruption::has_come()) {
        Steps lost = Round(settings, progress, launcher.get(), finished)
                         .run(make_batches(waiting, settings.jobs, launcher != nullptr));
        if (launcher && !lost.empty() && !os::Interruption::has_come()) {
            launcher->prepare_to_repeat(lost, waiting.size());
        }
        waiting = std::move(lost);
    }
}

}  // namespace kiln::pipeline
