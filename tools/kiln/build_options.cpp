#include "tools/kiln/build_options.h"

#include <fmt/format.h>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/reports/pages.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/kinds/text/spec/settings.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"
#include "pipeline/report/json_report.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/settings/project_settings.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/build_outputs.h"

namespace kiln::tools {

using namespace pipeline;

namespace {

/// No message shows the place, which may hold a password.
void check_cache(const std::string& place) {
    const bool starts_with_drive = place.find('/') == 2 && os::is_absolute(place) && !is_url(place);
    const bool is_like_a_url =
        place.find_first_of(":@") < place.find('/') && !starts_with_drive && !os::is_folder(place);
    if (is_like_a_url && !place.starts_with("http://") && !place.starts_with("https://")) {
        throw UsageError(
            "the cache must be a URL that starts with http:// or https://, or a folder such as "
            "./cache");
    }
    if (!is_url(place)) {
        check_is_no_source("the cache", place);
    }
}

}  // namespace

BuildOptions::BuildOptions()
    : request{.converters = registered_converters(),
              .link_rules = &registered_link_rules(),
              .report_parts = registered_report_parts(),
              .jobs = os::processor_count()} {}

void BuildOptions::add_to(Command& command) {
    command.option("-j,--jobs", request.jobs, 1,
                   "How many steps run at once (default: one a processor)");
    add_target_options(command, request.target);
    command.flag("--strict", request.strict, "Make warnings errors");
    command.flag("--pseudo", pseudo, "Add the two pseudo-languages");
    command.option(
        "--cache DIR|URL", request.cache.place,
        "A folder or an HTTP URL for results that checkouts share (default: KILN_CACHE)");
    command.flag("--cache-read-only", request.cache.is_read_only,
                 "Take from the cache, and add nothing");
    command.option("--reports DIR", request.reports_folder,
                   "Keep a report and a marked workbook for each language in this folder");
    command.flag("--local", local, "Run every step here, in spite of a launcher");
    command.flag("--all", all, "List every diagnostic, without grouping repeats");
    command.flag("--json", json, "Print what was done and every diagnostic as JSON");
}

BuildRequest BuildOptions::checked_request() const {
    BuildRequest checked = request;
    checked.target = checked_target(request.target);
    if (pseudo) {
        checked.overrides.set(text_settings::kPseudo, "true");
    }
    if (local) {
        checked.overrides.set(project_settings::kLauncher, "");
    }
    std::string& cache = checked.cache.place;
    if (const char* usual = std::getenv(kCacheVariable); usual != nullptr && cache.empty()) {
        cache = usual;
    }
    if (!is_url(cache)) {
        cache = os::with_slashes(cache);
    }
    check_cache(cache);
    check_reports_folder(checked.reports_folder);
    if (!checked.reports_folder.empty() && !checked.target.variant.empty()) {
        throw UsageError("translators work on the whole game; give --reports without --variant");
    }
    return checked;
}

void BuildOptions::print(const Outcome& outcome,
                         std::chrono::steady_clock::time_point start) const {
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    const Target target = checked_target(request.target);
    fmt::print(stderr, "{}", list_diagnostics(outcome.diagnostics, all));
    if (!outcome.ok()) {
        fmt::print(stderr, "To hand these on, send {}\n", report_path(target));
    }
    fmt::print(stderr, "{}", summary(outcome, target.folder(), took.count()));
    if (json) {
        print_result(json_report(outcome));
    }
}

}  // namespace kiln::tools
