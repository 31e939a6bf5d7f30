// Users' file names stay in the job files: Ninja's syntax cannot spell all of them, and its
// commands go through a shell.
#include "pipeline/build/ninja.h"

#include <fmt/core.h>

#include <map>

#include "pipeline/build/batch_runner.h"
#include "pipeline/core/os/file.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/os/interruption.h"
#include "pipeline/core/os/process.h"
#include "pipeline/core/os/program.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/job/job_file.h"

namespace kiln::pipeline {
namespace {

using Steps = std::vector<const StaleStep*>;
using Finished = std::function<void(const Batch&)>;

constexpr int kMostLaunches = 3;

/// With no status in front, Ninja prints a batch's description, its job file, when it ends. The
/// words that users chose come from the environment, and so are never parsed. No batch makes the
/// file that is its output, since Ninja would delete the results of one that is interrupted.
constexpr std::string_view kRule = R"(builddir = {}
rule convert
  command = exec{} "$$KILN_PROGRAM" run-batch -C "$$KILN_PROJECT" --time-limit {} $options $in
  description = $in
)";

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
    Round(const NinjaSettings& settings, bool is_last, const Finished& finished)
        : settings_(settings), is_last_(is_last), finished_(finished) {
        // A folder of its own, since the converters of a build that was killed may still be
        // writing.
        os::make_folders(kJobsFolder);
        folder_ = os::make_unique_folder(std::string(kJobsFolder) + "/");
    }

    /// Gives the steps to try again.
    Steps run(const std::vector<Batch>& batches, Progress& progress) {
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
                progress.print(line.text);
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
    /// What it says of a failed command tells less than that command's own words, or the result.
    static bool is_ninjas_own(const std::string& line) {
        return line.starts_with("FAILED: ") || line.starts_with("exec ") ||
               line.starts_with("ninja: build stopped");
    }

    std::string write_batches(const std::vector<Batch>& batches) {
        std::string launcher;
        for (std::size_t index = 0; index < settings_.launcher.size(); ++index) {
            launcher += fmt::format(R"( "$$KILN_LAUNCHER_{}")", index);
        }
        std::string manifest = fmt::format(kRule, folder_, launcher, settings_.time_limit.count());
        for (const Batch& batch : batches) {
            const std::string job_file = fmt::format("{}/{}", folder_, pending_.size());
            write_job_file(job_file, batch);
            const Digest libraries =
                digest_of(bytes_of(settings_.libraries->at(&batch.converter())));
            manifest += fmt::format(
                "build {0}.never: convert {0}\n  options = --converter {1}{2}\n", job_file,
                batch.converter().name, launcher.empty() ? "" : " --libraries " + libraries.hex());
            pending_[job_file] = &batch;
        }
        return manifest;
    }

    std::vector<std::string> environment() const {
        std::vector<std::string> variables = settings_.variables;
        variables.insert(variables.end(), {"KILN_PROGRAM=" + os::own_program(),
                                           "KILN_PROJECT=" + os::working_folder(), "NINJA_STATUS=",
                                           fmt::format("{}={}", kJobsVariable, settings_.jobs)});
        for (std::size_t index = 0; index < settings_.launcher.size(); ++index) {
            variables.push_back(
                fmt::format("KILN_LAUNCHER_{}={}", index, settings_.launcher[index]));
        }
        return variables;
    }

    std::optional<StepResult> result_in(const std::vector<std::string>& lines,
                                        std::size_t index) const {
        try {
            StepResult result = parse_result(lines.at(index));
            // A node that goes down may take its converter with it first.
            const bool has_crashed = !result.repeatable && result.details.diagnostics.at(0).code ==
                                                               Code::kConverterFailed;
            return has_crashed && !is_last_ ? std::nullopt : std::optional(std::move(result));
        } catch (const std::exception&) {
            return std::nullopt;
        }
    }

    void take_results(const std::string& job_file, const Batch& batch) {
        os::open_folder(folder_);  // NFS then forgets that it has looked for the file in vain.
        const std::string path = results_file(job_file);
        const std::vector<std::string> lines =
            os::find_stamp(path) ? read_lines(path) : std::vector<std::string>();
        Batch done;
        for (std::size_t index = 0; index < batch.steps.size(); ++index) {
            std::optional<StepResult> result = result_in(lines, index);
            if (!result && (!is_last_ || os::Interruption::has_come())) {
                lost_.push_back(batch.steps[index]);
                continue;
            }
            Step& step = *batch.steps[index]->step;
            step.result = result ? std::move(*result)
                                 : accident(step.job(), Code::kConverterFailed, why_lost());
            done.steps.push_back(batch.steps[index]);
        }
        if (!done.steps.empty()) {
            finished_(done);
        }
    }

    std::string why_lost() const {
        return settings_.launcher.empty() ? "its converter left no result; the disk may be full"
                                          : fmt::format(
                                                "{} gave no result in {} tries; the nodes need "
                                                "this folder and Kiln at the same paths",
                                                settings_.launcher[0], kMostLaunches);
    }

    const NinjaSettings& settings_;
    bool is_last_;
    const Finished& finished_;
    std::string folder_;
    std::map<std::string, const Batch*> pending_;
    Steps lost_;
};

}  // namespace

void run_with_ninja(const std::vector<StaleStep>& stale, const NinjaSettings& settings,
                    Progress& progress, const Finished& finished) {
    const bool has_launcher = !settings.launcher.empty();
    if (has_launcher && os::find_program(settings.launcher[0]).empty()) {
        throw UsageError(
            fmt::format("the launcher {} is not a program here; install it, or build with --local",
                        settings.launcher[0]));
    }
    Steps waiting;
    for (const StaleStep& step : stale) {
        waiting.push_back(&step);
    }
    for (int round = 1; !waiting.empty() && !os::Interruption::has_come(); ++round) {
        if (round > 1) {
            progress.print(fmt::format("Launching {} lost steps again", waiting.size()));
        }
        waiting = Round(settings, !has_launcher || round == kMostLaunches, finished)
                      .run(make_batches(waiting, settings.jobs, has_launcher), progress);
    }
}

}  // namespace kiln::pipeline
