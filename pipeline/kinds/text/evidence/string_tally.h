// How far a language's translation is. A converter does not know which faults the project takes for
// errors, so it counts its strings by their faults, and the driver adds them up.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

enum class Standing { kDone, kStale, kMissing, kFaulty };

/// What a string asks of a translator, and so what its words are billed as.
enum class Work {
    kNone,
    kNew,
    kRepeated,  ///< It is untranslated, as is an earlier string with the same source text.
    kReused,    ///< An export fills it in, or has done so and no one has reviewed it yet.
    kChanged,   ///< It is stale for any other cause.
    kFaulty,    ///< It has an error, and is none of the above.
};

/// The state of one string, before the project's severities are applied.
struct StringState {
    Standing standing = Standing::kDone;
    std::set<Code> faults;

    /// These are only set in a tally: the work without reuse and without errors, and the faults of
    /// the translation that it could reuse, if there is one.
    Work work = Work::kNone;
    std::optional<std::set<Code>> faults_of_match;

    friend auto operator<=>(const StringState&, const StringState&) = default;
};

using SeverityChoices = std::span<const SeverityChoice>;

/// Returns whether the project takes any of these faults of a language for an error.
bool has_error_among(const std::set<Code>& faults, const std::string& language,
                     SeverityChoices severities);

/// Returns a string's standing under the project's severities. Any error makes it faulty.
Standing settled_standing(const StringState& state, const std::string& language,
                          SeverityChoices severities);

struct StringCount {
    std::size_t strings = 0;

    /// The words of their source texts. A translation leaves this 0 for its strings that are done
    /// and have no fault, since the source language's tally has the total.
    std::size_t words = 0;
};

using StringTally = std::map<StringState, StringCount>;

/// The words of the source texts. Each is done, or is in just one of the other figures.
struct WordCounts {
    std::size_t total = 0;
    std::size_t fresh = 0;  ///< Users know these as "new".
    std::size_t repeated = 0;
    std::size_t reused = 0;
    std::size_t changed = 0;
    std::size_t faulty = 0;

    std::size_t left() const { return fresh + repeated + reused + changed + faulty; }
};

/// Adds up a language's words under the project's severities. The total is right only for the
/// source language.
WordCounts sum_up_words(const StringTally& tally, const std::string& language,
                        SeverityChoices severities);

/// Returns whether a source language is billed by its characters, as Chinese and Japanese are.
bool is_counted_by_characters(std::string_view language);

}  // namespace kiln::pipeline
