#include <fmt/core.h>

#include <chrono>

#include "pipeline/build/batch_runner.h"
#include "pipeline/build/build.h"
#include "pipeline/core/os/parallel.h"
#include "pipeline/core/os/program.h"
#include "pipeline/registry/registry.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct BuildArguments {
    BuildRequest request{registered_converters(), kDefaultPlatform, os::processor_count()};
    bool json = false;
    bool all = false;
    bool pseudo = false;
};

int run_build(const BuildArguments& arguments) {
    const auto start = std::chrono::steady_clock::now();
    BuildRequest request = arguments.request;
    request.platform = platform_name(request.platform);
    if (arguments.pseudo) {
        request.overrides.values["strings.pseudo"] = "true";
    }
    const Outcome outcome = build(request);
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;

    fmt::print(stderr, "{}{}", list_diagnostics(outcome.diagnostics, arguments.all),
               summary(outcome, output_folder(request.platform), took.count()));
    if (arguments.json) {
        print_result(json_report(outcome));
    }
    return outcome.ok() ? kSuccess : kAssetFault;
}

struct BatchArguments {
    std::string job_file;
    std::string converter;
    int time_limit = 0;
};

int run_one_batch(const BatchArguments& arguments) {
    run_batch(os::beside_own_program(registered_converter(arguments.converter).program()),
              arguments.job_file, std::chrono::seconds(arguments.time_limit));
    return kSuccess;
}

}  // namespace

void define_build(Command command) {
    const auto arguments = std::make_shared<BuildArguments>();
    BuildRequest& request = arguments->request;
    command.option("-j,--jobs", request.jobs, 1,
                   "How many steps run at once (default: one a processor)");
    command.option("--platform", request.platform, "The platform whose rules apply");
    command.flag("--keep-going", request.keep_going,
                 "Publish in spite of errors, with fallbacks and placeholders");
    command.flag("--strict", request.strict, "Make warnings errors");
    command.flag("--pseudo", arguments->pseudo, "Add the two pseudo-languages");
    command.flag("--all", arguments->all, "List every diagnostic, without grouping repeats");
    command.flag("--json", arguments->json, "Print what was done and every diagnostic as JSON");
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
