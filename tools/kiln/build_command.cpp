#include <fmt/format.h>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/plan/identity.h"
#include "pipeline/driver/run/batch_runner.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/destination.h"
#include "pipeline/os/file.h"
#include "pipeline/os/file_date.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"
#include "pipeline/report/ci_reports.h"
#include "tools/kiln/build_options.h"
#include "tools/kiln/build_outputs.h"
#include "tools/kiln/commands.h"
#include "tools/kiln/outer_build.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct BuildArguments {
    BuildOptions options;
    std::string first_folder = os::working_folder();  ///< Before -C.
    std::string junit;
    std::string sarif;
    std::string trace;
    std::string depfile;
    std::string stamp;
};

/// Returns the stamp's path as the outer build spells it, which runs in the folder before -C.
std::string stamp_as_target(const BuildArguments& arguments) {
    const bool has_moved = arguments.first_folder != os::working_folder();
    return has_moved && !os::is_absolute(arguments.stamp)
               ? os::relative_path(os::working_folder() + "/" + arguments.stamp,
                                   arguments.first_folder)
               : arguments.stamp;
}

void check_paths(const BuildArguments& arguments) {
    if (arguments.stamp.empty() && !arguments.depfile.empty()) {
        throw UsageError(
            "--depfile needs --stamp, the file that the outer build takes for the output");
    }
    check_build_output("--junit", arguments.junit, kJunitFormat);
    check_build_output("--sarif", arguments.sarif, kSarifFormat);
    check_build_output("--trace", arguments.trace, kTraceFormat);
    check_build_output("--depfile", arguments.depfile, kDepfileFormat);
    check_build_output("--stamp", arguments.stamp, kStampFormat);
}

void write_ci_files(const BuildArguments& arguments, const Outcome& outcome) {
    const auto write = [](const std::string& path, const auto& make) {
        if (!path.empty()) {
            os::write_file(os::destination_of(path), bytes_of(make()));
        }
    };
    write(arguments.junit, [&] { return junit_report(outcome); });
    write(arguments.sarif,
          [&] { return sarif_report(outcome, os::relative_path(".", arguments.first_folder)); });
    write(arguments.trace, [&] { return trace_report(outcome.spans); });
}

/// A CI server must not find the files of the last build that passed.
Outcome build_for_ci(const BuildArguments& arguments, const BuildRequest& request) try {
    // Freeing the steps one by one would only delay the exit.
    static auto* const kBuilder = new Builder(request);
    return kBuilder->build();
} catch (const std::exception& error) {
    write_ci_files(arguments,
                   {.diagnostics = {{Code::kBuildStopped, error.what(), kSettingsFile}}});
    throw;
}

void answer_outer_build(const BuildArguments& arguments, const OuterInputs& inputs, bool is_done,
                        std::int64_t start) {
    if (!arguments.depfile.empty()) {
        os::write_file(os::destination_of(arguments.depfile),
                       bytes_of(inputs.depfile_for(stamp_as_target(arguments))));
    }
    if (is_done) {
        os::write_file(arguments.stamp, {});
        os::set_date(arguments.stamp, inputs.date_for_stamp(start));
    }
}

int run_build(const BuildArguments& arguments) {
    check_paths(arguments);
    const auto start = std::chrono::steady_clock::now();
    BuildRequest request = arguments.options.checked_request();
    request.notes_inputs = !arguments.stamp.empty();
    request.traces_steps = !arguments.trace.empty();

    // The depfile of a build that fails may lack the very file that was changed.
    if (os::find_stamp(arguments.stamp)) {
        os::remove_all(arguments.stamp);
    }
    const std::int64_t date = os::now_ns();
    const Outcome outcome = build_for_ci(arguments, request);
    arguments.options.print(outcome, start);
    const auto inputs =
        request.notes_inputs ? std::optional(OuterInputs(outcome, request)) : std::nullopt;
    write_ci_files(arguments, outcome);
    if (inputs) {
        answer_outer_build(arguments, *inputs, outcome.ok(), date);
    }
    return outcome.ok() ? kSuccess : kAssetFault;
}

struct BatchArguments {
    std::string job_file;
    std::string converter;
    int time_limit = 0;
};

int run_one_batch(const BatchArguments& arguments) {
    run_batch({files_of(find_converter(registered_converters(), arguments.converter)).front(),
               arguments.job_file, std::chrono::seconds(arguments.time_limit)});
    return kSuccess;
}

}  // namespace

void define_build(Command command) {
    const auto arguments = std::make_shared<BuildArguments>();
    BuildRequest& request = arguments->options.request;
    arguments->options.add_to(command);
    command.flag("--keep-going", request.keep_going,
                 "Publish in spite of errors, with fallbacks and placeholders");
    command.flag("--check-determinism", request.checks_determinism,
                 "Convert everything twice, and report what differs");
    command.option("--reconvert SOURCE", request.reconverted,
                   "Convert these sources again, and replace their stored and cached results");
    command.option("--junit FILE", arguments->junit,
                   "Write the diagnostics to this file as JUnit XML");
    command.option("--sarif FILE", arguments->sarif, "Write the diagnostics to this file as SARIF");
    command.option("--trace FILE", arguments->trace,
                   "Write where the time went to this file, for Perfetto");
    command.option("--stamp FILE", arguments->stamp,
                   "Write this empty file after a build without errors");
    command.option("--depfile FILE", arguments->depfile,
                   "Write what the stamp depends on to this file, for Make or Ninja");
    command.runs(run_build, arguments);
}

void define_run_batch(Command command) {
    const auto arguments = std::make_shared<BatchArguments>();
    command.required("FILE", arguments->job_file, "The job file");
    command.required("--converter", arguments->converter, "The converter's name");
    command.option("--time-limit", arguments->time_limit, 1, "Seconds for each job");
    command.runs(run_one_batch, arguments);
}

}  // namespace kiln::tools
