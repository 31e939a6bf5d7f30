#include "pipeline/kinds/text/exchange/status.h"

#include <algorithm>

#include "pipeline/kinds/text/catalog/string_states.h"

namespace kiln::pipeline {

LanguageStatus find_status(const ProjectStrings& project, const Settings& settings,
                           const std::string& language) {
    LanguageState state = project.read(language);
    std::ranges::move(project.check_fit_of(state.catalog), std::back_inserter(state.faults));
    const std::vector<StringState> states = find_states(state.chain, state.catalog, state.faults);

    LanguageStatus status{language, states.size()};
    const std::map<Standing, std::vector<std::string>*> lists{{Standing::kStale, &status.stale},
                                                              {Standing::kMissing, &status.missing},
                                                              {Standing::kFaulty, &status.faulty}};
    const WordCounter counter(project.source());
    for (std::size_t index = 0; index < states.size(); ++index) {
        const CheckedString& string = state.catalog.strings[index];
        if (const Standing standing = settled_standing(states[index], language, settings);
            standing != Standing::kDone) {
            lists.at(standing)->emplace_back(string.label());
            status.words_left += count_source_words(string, counter);
        }
    }
    settle_severities(settings, false, state.faults);
    std::ranges::copy_if(
        state.faults, std::back_inserter(status.other_errors),
        [](const Diagnostic& it) { return it.severity == Severity::kError && it.label.empty(); });
    return status;
}

}  // namespace kiln::pipeline
