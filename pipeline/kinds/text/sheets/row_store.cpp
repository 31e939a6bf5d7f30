#include "pipeline/kinds/text/sheets/row_store.h"

#include "pipeline/names/language_tag.h"

namespace kiln::pipeline {

void RowStore::add(const std::string& language, std::string file, Buffer rows) {
    rows_[language][std::move(file)] = std::move(rows);
}

std::vector<std::string> RowStore::languages() const {
    std::vector<std::string> languages;
    for (const auto& [language, files] : rows_) {
        languages.push_back(language);
    }
    return languages;
}

Chain RowStore::chain(const std::string& language, const std::string& source,
                      std::vector<Diagnostic>& faults) const {
    Chain chain;
    std::vector<Diagnostic> faults_of_others;
    for (const std::string& link : fallback_chain(language, source)) {
        std::vector<Rows> files;
        if (const auto found = rows_.find(link); found != rows_.end()) {
            for (const auto& [file, bytes] : found->second) {
                files.push_back(deserialize_rows(bytes, file));
            }
        }
        chain.emplace_back(link, std::move(files), chain.empty() ? faults : faults_of_others);
    }
    return chain;
}

}  // namespace kiln::pipeline
