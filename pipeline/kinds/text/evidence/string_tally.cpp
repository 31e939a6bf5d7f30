#include "pipeline/kinds/text/evidence/string_tally.h"

#include <fmt/format.h>

#include "pipeline/job/serialization.h"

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

Buffer serialize_tally(const StringTally& tally) { return serialize(tally); }

StringTally read_tally(Bytes payload) { return deserialize<StringTally>(payload); }

}  // namespace kiln::pipeline
