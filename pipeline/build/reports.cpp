#include "pipeline/build/reports.h"

#include <fmt/core.h>

#include "pipeline/core/os/file.h"
#include "pipeline/core/os/process.h"
#include "pipeline/core/os/program.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

std::string stamp_of(page::Build content, const Digest& step_key) {
    content.time = 0;
    content.is_published = false;
    return Hasher().add(step_key).add(page::make_page(content, "")).finish().hex();
}

/// It says itself why it leaves a workbook unwritten.
void export_workbooks(const std::vector<std::string>& languages, const std::string& folder) {
    std::vector<std::string> command{os::beside_own_program("kiln-strings"), "export",
                                     "--output=" + folder};
    command.insert(command.end(), languages.begin(), languages.end());
    os::Process process(command);
    process.read_all();
    process.wait();
}

}  // namespace

std::string report_path(const Target& target) { return target.folder() + "/" + page::kReportFile; }

void write_report(const page::BuildView& view, const std::string& stamp) {
    os::write_file(report_path(view.target),
                   bytes_of(page::make_page(page::describe_build(view), stamp)));
}

void write_failure_report(const Target& target, const std::string& message) try {
    os::write_file(report_path(target),
                   bytes_of(page::make_page(page::describe_failure(target, message), "")));
} catch (const std::system_error& error) {
    fmt::print(stderr, "kiln: warning: the report is not up to date: {}\n", error.what());
}

void answer_translators(const page::BuildView& view, const std::string& folder) {
    std::vector<std::string> to_export;
    std::map<std::string, std::string> pages;
    for (const page::LanguageStep& step : view.languages) {
        const std::string language(step.tag);
        const page::Build content = page::describe_language(view, language);
        const std::string stamp = stamp_of(content, step.key);
        const std::string path = fmt::format("{}/{}.html", folder, language);
        if (os::find_stamp(path) && !page::is_page(path)) {
            throw std::runtime_error(fmt::format(
                "{} is not a report of Kiln's; move it, or give --reports another folder", path));
        }
        if (!page::has_stamp(path, stamp)) {
            pages[path] = page::make_page(content, stamp);
        }
        const bool has_workbook =
            os::find_stamp(fmt::format("{}/{}.xlsx", folder, language)).has_value();
        if (language != content.source_language && (pages.contains(path) || !has_workbook)) {
            to_export.push_back(language);
        }
    }
    if (!to_export.empty()) {
        export_workbooks(to_export, folder);
    }
    // Last, so that a stamp also vouches for the workbook beside it.
    for (const auto& [path, text] : pages) {
        os::write_file(path, bytes_of(text));
    }
}

}  // namespace kiln::pipeline
