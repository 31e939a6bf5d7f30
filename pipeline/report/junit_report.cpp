#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pipeline/report/ci_reports.h"
#include "pipeline/report/markup.h"
#include "pipeline/report/terminal_report.h"

namespace kiln::pipeline {
namespace {

std::string test_case(const std::string& file, const std::vector<Diagnostic>& diagnostics) {
    const std::string lines = escape_markup(list_diagnostics(diagnostics, true));
    const auto error = std::ranges::find(diagnostics, Severity::kError, &Diagnostic::severity);
    const std::string content =
        error == diagnostics.end()
            ? fmt::format("<system-out>{}</system-out>", lines)
            : fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", info(error->code).name,
                          escape_markup(error->message), lines);
    return fmt::format(
        "    <testcase classname=\"kiln\" name=\"{0}\" file=\"{0}\">{1}</testcase>\n",
        escape_markup(file), content);
}

}  // namespace

std::string junit_report(const Outcome& outcome) {
    std::map<std::string, std::vector<Diagnostic>> by_file;
    for (const Diagnostic& diagnostic : outcome.diagnostics) {
        by_file[diagnostic.file].push_back(diagnostic);
    }
    std::string cases;
    int failures = 0;
    for (const auto& [file, diagnostics] : by_file) {
        cases += test_case(file, diagnostics);
        failures += has_errors(diagnostics) ? 1 : 0;
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="kiln" tests="{}" failures="{}" errors="0">
    <testcase classname="kiln" name="The build ran"/>
{}  </testsuite>
</testsuites>
)",
                       by_file.size() + 1, failures, cases);
}

}  // namespace kiln::pipeline
