#include "pipeline/driver/reports/translator_answers.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

struct Answer {
    page::Build content;
    std::string stamp;
};

std::string stamp_of(page::Build content, const Digest& step_key) {
    content.time = 0;
    content.is_published = false;
    return Hasher().add(step_key).add(page::make_page(content, "")).finish().hex();
}

std::string page_path(const std::string& folder, std::string_view language) {
    return fmt::format("{}/{}.html", folder, language);
}

/// Returns the pages' paths by their languages. A copy under another name is someone's own.
std::map<std::string, std::string> list_pages(const std::string& folder) {
    std::map<std::string, std::string> pages;
    for (const os::FolderEntry& entry : os::list_folder_if_any(folder)) {
        const std::string language(without_extension(entry.name));
        const std::string path = page_path(folder, language);
        if (parse_stated_language(language) == language && page::is_page(path)) {
            pages[language] = path;
        }
    }
    return pages;
}

/// Returns a language's new page, or nothing if the folder has that page and its workbook already.
std::optional<Answer> new_answer(const page::BuildView& view, const page::LanguageStep& step,
                                 const std::string& folder) {
    const std::string language(step.tag);
    const std::string path = page_path(folder, language);
    if (os::find_stamp(path) && !page::is_page(path)) {
        throw std::system_error(std::make_error_code(std::errc::file_exists),
                                path + " is not a report of Kiln's");
    }
    Answer answer{page::describe_language(view, language)};
    answer.stamp = stamp_of(answer.content, step.key);
    const bool lacks_workbook = language != answer.content.source_language &&
                                !os::find_stamp(workbook_path(folder, language));
    return lacks_workbook || !page::has_stamp(path, answer.stamp) ? std::optional(answer)
                                                                  : std::nullopt;
}

/// The problem of a label's recording has that label too, but no cell can fix it.
bool is_about_a_text(const page::BuildView& view, const page::Problem& problem) {
    const ConverterSpec* converter = view.converter_for(problem.file);
    return converter == nullptr || converter->exports_workbooks;
}

void add_workbook_cells(const page::BuildView& view, const WorkbookCells& cells,
                        page::Build& content) {
    for (page::Problem& problem : content.problems) {
        const auto found = cells.find(problem.label);
        if (found != cells.end() && problem.language == content.only_language &&
            is_about_a_text(view, problem)) {
            problem.workbook_sheet = found->second.sheet;
            problem.workbook_cell = found->second.cell;
        }
    }
}

/// A language also drops out of a build when the file that holds it cannot be read.
void answer_absent_language(const page::BuildView& view, const std::string& language,
                            const std::string& path) {
    const page::Build content = page::describe_language(view, language);
    const auto may_be_why = [&](const page::Problem& it) {
        return it.is_error && (it.language.empty() || it.language == language);
    };
    if (std::ranges::any_of(content.problems, may_be_why)) {
        page::write_page(path, content, "");
    } else {
        os::remove_all(path);
    }
}

}  // namespace

std::string workbook_path(const std::string& folder, std::string_view language) {
    return fmt::format("{}/{}.xlsx", folder, language);
}

void replace_answers(const std::string& folder, const page::Build& content) {
    for (const auto& [language, path] : list_pages(folder)) {
        page::write_page(path, content, "");
    }
}

void answer_translators(const page::BuildView& view, const std::string& folder,
                        const ExportWorkbooks& export_workbooks) {
    os::make_folders(folder);
    const std::string source = view.settings.sections.get(project_settings::kSourceLanguage);
    std::map<std::string, std::string> outdated = list_pages(folder);
    std::map<std::string, Answer> answers;
    std::vector<std::string> to_export;
    for (const page::LanguageStep& step : view.languages) {
        outdated.erase(std::string(step.tag));
        if (std::optional<Answer> answer = new_answer(view, step, folder)) {
            answers.emplace(step.tag, std::move(*answer));
            if (step.tag != source) {
                to_export.emplace_back(step.tag);
            }
        }
    }
    // The pages come last, so that a stamp also vouches for the workbook beside it.
    const Exported exported = export_workbooks(to_export);
    for (auto& [language, answer] : answers) {
        if (const auto cells = exported.languages.find(language);
            cells != exported.languages.end()) {
            add_workbook_cells(view, cells->second, answer.content);
        } else {
            answer.content.is_workbook_old = language != source;
        }
        page::write_page(page_path(folder, language), answer.content,
                         exported.is_final ? answer.stamp : "");
    }
    for (const auto& [language, path] : outdated) {
        answer_absent_language(view, language, path);
    }
}

}  // namespace kiln::pipeline
