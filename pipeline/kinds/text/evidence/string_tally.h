// How far a language's translation is. A converter does not know which faults the project takes for
// errors, so it counts its strings by their faults, and the driver adds them up.
#pragma once

#include <map>
#include <set>
#include <string>

#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

enum class Standing { kDone, kStale, kMissing, kFaulty };

/// A string, whatever the severities are.
struct StringState {
    Standing standing = Standing::kDone;
    std::set<Code> faults;

    friend auto operator<=>(const StringState&, const StringState&) = default;
};

/// Returns a string's standing under the project's severities. Any error makes it faulty.
Standing settled_standing(const StringState& state, const std::string& language,
                          const Settings& settings);

struct StringCount {
    std::size_t strings = 0;
    std::size_t words = 0;  ///< Of their source texts. Not counted for those without any flaw.
};

using StringTally = std::map<StringState, StringCount>;

/// Returns the tally as a payload.
Buffer serialize_tally(const StringTally& tally);

/// Reads such a payload. Throws `DecodingError`.
StringTally read_tally(Bytes payload);

}  // namespace kiln::pipeline
