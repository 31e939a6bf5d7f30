#include "pipeline/driver/translator_answers.h"

#include <fmt/format.h>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"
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

std::string file_for(const std::string& folder, const std::string& language,
                     const char* extension) {
    return fmt::format("{}/{}.{}", folder, language, extension);
}

/// By their languages. A copy under another name is someone's own.
std::map<std::string, std::string> list_pages(const std::string& folder) {
    std::map<std::string, std::string> pages;
    for (const os::FolderEntry& entry :
         os::is_folder(folder) ? os::list_folder(folder) : std::vector<os::FolderEntry>()) {
        const std::string language(without_extension(entry.name));
        const std::string path = file_for(folder, language, "html");
        if (parse_language(language) == language && page::is_page(path)) {
            pages[language] = path;
        }
    }
    return pages;
}

/// Gives the names of the files that it wrote. It says itself why it leaves one unwritten.
std::string export_workbooks(const std::vector<std::string>& languages, const std::string& folder) {
    if (languages.empty()) {
        return "";
    }
    std::vector<std::string> command{os::beside_own_program("kiln-strings"), "export",
                                     "--output=" + folder};
    command.insert(command.end(), languages.begin(), languages.end());
    os::Process process(command);
    std::string written = process.read_all();
    process.wait();
    return written;
}

/// Nothing if the folder has it already.
std::optional<Answer> new_answer(const page::BuildView& view, const page::LanguageStep& step,
                                 const std::string& folder) {
    const std::string language(step.tag);
    const std::string path = file_for(folder, language, "html");
    if (os::find_stamp(path) && !page::is_page(path)) {
        throw std::system_error(std::make_error_code(std::errc::file_exists),
                                path + " is not a report of Kiln's");
    }
    Answer answer{page::describe_language(view, language)};
    answer.stamp = stamp_of(answer.content, step.key);
    const bool lacks_workbook = language != answer.content.source_language &&
                                !os::find_stamp(file_for(folder, language, "xlsx"));
    return lacks_workbook || !page::has_stamp(path, answer.stamp) ? std::optional(answer)
                                                                  : std::nullopt;
}

}  // namespace

void replace_answers(const std::string& folder, const page::Build& content) {
    for (const auto& [language, path] : list_pages(folder)) {
        page::write_page(path, content, "");
    }
}

void answer_translators(const page::BuildView& view, const std::string& folder) {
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
    const std::string written = export_workbooks(to_export, folder);
    for (auto& [language, answer] : answers) {
        answer.content.is_workbook_old =
            language != source && written.find("/" + language + ".xlsx\n") == std::string::npos;
        page::write_page(file_for(folder, language, "html"), answer.content, answer.stamp);
    }
    for (const auto& [language, path] : outdated) {
        os::remove_all(path);
    }
}

}  // namespace kiln::pipeline
