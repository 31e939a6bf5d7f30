#include "pipeline/kinds/text/evidence/string_tally.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace kiln::pipeline {

Standing settled_standing(const StringState& state, const std::string& language,
                          const Settings& settings) {
    std::vector<Diagnostic> faults;
    for (const Code code : state.faults) {
        faults.push_back({.code = code, .language = language});
    }
    settle_severities(settings, false, faults);
    return has_errors(faults) ? Standing::kFaulty : state.standing;
}

std::string to_text(const StringTally& tally) {
    std::string text;
    for (const auto& [state, count] : tally) {
        text +=
            fmt::format("{} {} {}", count.strings, count.words, static_cast<int>(state.standing));
        for (const Code code : state.faults) {
            text += fmt::format(" {}", info(code).name);
        }
        text += '\n';
    }
    return text;
}

StringTally read_tally(const std::string& text) {
    StringTally tally;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream words(line);
        StringCount count;
        int standing = 0;
        words >> count.strings >> count.words >> standing;
        StringState state{static_cast<Standing>(standing)};
        for (std::string name; words >> name;) {
            state.faults.insert(find_code(name).value_or(Code::kConverterFailed));
        }
        tally[state] = count;
    }
    return tally;
}

}  // namespace kiln::pipeline
