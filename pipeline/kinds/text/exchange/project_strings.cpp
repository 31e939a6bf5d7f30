#include "pipeline/kinds/text/exchange/project_strings.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/text/packing/language_table.h"
#include "pipeline/kinds/text/sheets/columns.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "pipeline/kinds/text/text_converter.h"
#include "pipeline/os/file.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

ProjectStrings::ProjectStrings(Options options, const std::vector<std::string>& paths)
    : options_(std::move(options)), tags_(read_tag_rules(options_)) {
    for (const std::string& path : paths) {
        try {
            StringsFile file = read_strings_file(path, os::read_file(path), source());
            for (auto& [language, rows] : file.languages) {
                store_.add(language, path, std::move(rows));
            }
            file_faults_.insert(file_faults_.end(), file.faults.begin(), file.faults.end());
        } catch (const formats::FormatError& error) {
            file_faults_.push_back({Code::kFileUnreadable, error.what(), path, error.line()});
            file_faults_.back().language = language_of_path(path).value_or("");
        }
    }
}

std::string ProjectStrings::source() const {
    return options_.get(project_settings::kSourceLanguage);
}

std::vector<std::string> ProjectStrings::translations() const {
    std::set<std::string> languages;
    std::ranges::copy(store_.languages(), std::inserter(languages, languages.end()));
    std::ranges::transform(file_faults_, std::inserter(languages, languages.end()),
                           &Diagnostic::language);
    languages.erase(source());
    languages.erase("");
    return {languages.begin(), languages.end()};
}

LanguageState ProjectStrings::read(const std::string& language) const {
    LanguageState state;
    for (const Diagnostic& fault : file_faults_) {
        if (fault.language.empty() || fault.language == language || fault.language == source()) {
            state.faults.push_back(fault);
        }
    }
    state.chain = store_.chain(language, source(), state.faults);
    if (!state.chain.back().exists()) {
        state.faults.push_back(source_missing(state.chain));
    }
    state.catalog = read_catalog(state.chain, tags_, options_, state.faults);
    return state;
}

LanguageState ProjectStrings::read_and_fit(const std::string& language) const {
    LanguageState state = read(language);
    const Job job{.action = Action::kCombine, .subject = language, .options = options_};
    Workspace workspace{ObjectStore(kStoreFolder)};
    Conversion conversion(job, workspace);
    compile_language(state.catalog, tags_, conversion, state.faults);
    return state;
}

}  // namespace kiln::pipeline
