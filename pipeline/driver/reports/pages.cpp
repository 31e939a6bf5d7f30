#include "pipeline/driver/reports/pages.h"

#include <fmt/format.h>

#include <system_error>

#include "pipeline/driver/reports/translator_answers.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {

std::string report_path(const Target& target) { return target.folder() + "/" + page::kReportFile; }

void write_report(const page::BuildView& view, const std::string& stamp) {
    page::write_page(report_path(view.target), page::describe_build(view), stamp);
}

void write_failure_report(const Target& target, const std::string& folder,
                          const std::string& message) try {
    const page::Build content = page::describe_failure(target, message);
    page::write_page(report_path(target), content, "");
    replace_answers(folder, content);
} catch (const std::system_error& error) {
    fmt::print(stderr, "kiln: warning: the report is not up to date: {}\n", error.what());
}

}  // namespace kiln::pipeline
