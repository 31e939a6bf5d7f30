#include "tools/kiln/build_outputs.h"

#include <fmt/format.h>

#include "formats/bytes/buffer.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/os/destination.h"
#include "pipeline/os/path.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/source_places.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

bool has_text(Bytes file, std::string_view part) {
    return text_of(file).find(part) != std::string_view::npos;
}

bool is_junit(Bytes file) { return has_text(file, R"(<testsuite name="kiln" )"); }
bool is_sarif(Bytes file) { return has_text(file, R"("driver")") && has_text(file, R"("Kiln")"); }

bool is_trace(Bytes file) {
    return text_of(file).starts_with(R"({"traceEvents":)") && has_text(file, R"({"name":"kiln"})");
}

/// It is one rule and then an empty rule for each path. Unlike a Makefile, it has no commands.
bool is_depfile(Bytes file) {
    const std::string_view text = text_of(file);
    return text.substr(0, text.find('\n')).ends_with(": \\") && text.ends_with(":\n") &&
           !has_text(file, "\n\t");
}

}  // namespace

const OutputFormat kJunitFormat{"a JUnit report of Kiln's", is_junit};
const OutputFormat kSarifFormat{"a SARIF report of Kiln's", is_sarif};
const OutputFormat kTraceFormat{"a trace of Kiln's", is_trace};
const OutputFormat kDepfileFormat{"a depfile of Kiln's", is_depfile};
const OutputFormat kStampFormat{"empty", [](Bytes file) { return file.empty(); }};

void check_is_no_source(std::string_view what, const std::string& path) {
    if (!path.empty() && SourcePlaces({path}).hold(path)) {
        throw UsageError(fmt::format("{} cannot be in assets/, or be kiln.toml", what));
    }
}

/// The check of the format also protects a source that a link in assets/ leads to. So a build with
/// nothing to do need not search for such links.
void check_build_output(std::string_view option, const std::string& path,
                        const OutputFormat& format) {
    if (!path.empty()) {
        check_is_no_source(printable(path), path);
        check_replaces_only(format, {option, path});
    }
}

void check_reports_folder(const std::string& folder) {
    if (folder.empty()) {
        return;
    }
    check_is_no_source("--reports", folder);
    const std::string destination = os::destination_of(folder);
    for (const std::string& linked : SourcePlaces({folder}).link_destinations()) {
        const bool is_workbook = folder_of(linked) == destination && linked.ends_with(".xlsx");
        if (is_workbook || is_at_or_below(destination, linked)) {
            throw UsageError(fmt::format(
                "--reports would write among the sources, since a link in assets/ leads to {}; "
                "choose another folder",
                printable(linked)));
        }
    }
}

}  // namespace kiln::tools
