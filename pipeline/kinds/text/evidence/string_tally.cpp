#include "pipeline/kinds/text/evidence/string_tally.h"

namespace kiln::pipeline {
namespace {

Work settled_work(const StringState& state, const std::string& language,
                  SeverityChoices severities) {
    if (state.faults_of_match && !has_error_among(*state.faults_of_match, language, severities)) {
        return Work::kReused;
    }
    const bool is_faulty = settled_standing(state, language, severities) == Standing::kFaulty;
    return state.work == Work::kNone && is_faulty ? Work::kFaulty : state.work;
}

}  // namespace

bool has_error_among(const std::set<Code>& faults, const std::string& language,
                     SeverityChoices severities) {
    std::vector<Diagnostic> settled;
    for (const Code code : faults) {
        settled.push_back({.code = code, .language = language});
    }
    settle_severities(severities, false, settled);
    return has_errors(settled);
}

Standing settled_standing(const StringState& state, const std::string& language,
                          SeverityChoices severities) {
    return has_error_among(state.faults, language, severities) ? Standing::kFaulty : state.standing;
}

WordCounts sum_up_words(const StringTally& tally, const std::string& language,
                        SeverityChoices severities) {
    std::size_t total = 0;
    std::map<Work, std::size_t> words;
    for (const auto& [state, count] : tally) {
        total += count.words;
        words[settled_work(state, language, severities)] += count.words;
    }
    return {.total = total,
            .fresh = words[Work::kNew],
            .repeated = words[Work::kRepeated],
            .reused = words[Work::kReused],
            .changed = words[Work::kChanged],
            .faulty = words[Work::kFaulty]};
}

bool is_counted_by_characters(std::string_view language) {
    const std::string_view bare = language.substr(0, language.find('-'));
    return bare == "zh" || bare == "ja" || bare == "yue" || bare == "lzh";
}

}  // namespace kiln::pipeline
