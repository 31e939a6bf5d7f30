#include "pipeline/text/exchange/status.h"

#include <algorithm>
#include <unordered_set>

#include "pipeline/core/language_tag.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/text/grammar/cldr.h"
#include "pipeline/text/language_table.h"

namespace kiln::pipeline {
namespace {

std::size_t count_words(RowSpan rows, const WordCounter& counter) {
    std::string text;
    for (const Row& row : rows) {
        for (const Segment& segment : parse_markup(is_gender_row(row) ? "" : row.text)) {
            text += segment.is_tag() ? " " : segment.value;
        }
        text += ' ';
    }
    return counter.count(text);
}

void run_fit_check(const ProjectStrings& project, LanguageState& state) {
    const Job job{.action = Action::kCombine,
                  .subject = state.catalog.language,
                  .options = project.options()};
    Workspace workspace{ObjectStore(kStoreFolder)};
    Conversion conversion(job, workspace);
    compile_language(state.catalog, project.tags(), conversion, state.faults);
}

}  // namespace

LanguageStatus find_status(const ProjectStrings& project, const Settings& settings,
                           const std::string& language) {
    LanguageState state = project.read(language);
    run_fit_check(project, state);
    settle_severities(settings, false, state.faults);

    LanguageStatus status{language, state.catalog.strings.size()};
    std::unordered_set<std::uint64_t> faulty;
    for (const Diagnostic& fault : state.faults) {
        if (fault.severity == Severity::kError && fault.label.empty()) {
            status.other_errors.push_back(fault);
        } else if (fault.severity == Severity::kError && fault.language == language &&
                   fault.code != Code::kTextMissing && fault.code != Code::kTextStale) {
            faulty.insert(labelled_row(fault.label).id.value);
        }
    }
    const WordCounter counter(project.source());
    for (const CheckedString& string : state.catalog.strings) {
        const RowSpan own =
            language == project.source() ? RowSpan() : state.chain.front().find(string.id());
        const bool is_missing = state.catalog.fell_back(string) &&
                                !is_within(language, project.source()) &&
                                std::ranges::any_of(string.source_rows, &Row::has_text);
        const bool has_own_rows = string.origin == 0 || std::ranges::any_of(own, [](const Row& it) {
                                      return it.has_text() || it.refused;
                                  });
        std::vector<std::string>* list = nullptr;
        if (faulty.contains(string.id().value) && has_own_rows) {
            list = &status.faulty;
        } else if (is_missing) {
            list = has_own_rows ? &status.faulty : &status.missing;
        } else if (std::ranges::any_of(
                       own, [&](const Row& it) { return is_stale(it, string.source_rows); })) {
            list = &status.stale;
        }
        if (list != nullptr) {
            list->emplace_back(string.label());
            status.words_left += count_words(string.source_rows, counter);
        }
    }
    return status;
}

}  // namespace kiln::pipeline
