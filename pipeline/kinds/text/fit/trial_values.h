// The values that the fit check tries for each tag.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "kiln/format.h"
#include "pipeline/kinds/text/fit/fit_job.h"

namespace kiln::pipeline {

struct TagTrials {
    std::string tag;
    const TagRule* rule = nullptr;
    std::vector<Argument> values;

    /// The kind of each value, for names, lists of names, dates and times. Values of one kind
    /// choose the same forms.
    std::vector<int> kinds;

    /// Typed texts that are longer than `values`, because they use letters of foreign names.
    std::vector<Argument> foreign_names;
};

using Trials = std::vector<TagTrials>;

/// How a string uses one of its tags. Tags that are alike in this are tried with the same values.
struct AskedTag {
    const TagRule* rule = nullptr;
    std::set<Question> questions;
    std::set<NumberFormat> formats;  ///< Those in which it is shown.
    ExactNumbers exact;
    std::set<std::string> choices;  ///< Those that have rows.
    std::set<std::uint16_t> patterns;
    std::set<bool> is_upper;  ///< For each case in which it is shown.

    friend auto operator<=>(const AskedTag&, const AskedTag&) = default;
};

using AskedTags = std::map<std::string, AskedTag>;

/// Finds the longest values by one measure, such as the width in a font.
class TrialValues {
public:
    using Measure = std::function<float(std::string_view)>;

    TrialValues(const FitJob& job, const StringTable& table, Measure measure)
        : job_(job), table_(table), measure_(std::move(measure)) {}

    /// Returns the values to try. A label tag gets every name, and a number or a typed text gets
    /// the longest value for each form that it can choose. A list gets each such value as often as
    /// it has room. Tags within the names are there too.
    Trials for_string(const CheckedString& string);

private:
    const AskedTags& tags_within_names(const std::string& tag);
    void add_values(const AskedTag& asked, TagTrials& trials);
    void add_names(const std::string& tag, TagTrials& trials) const;
    void add_lists(const AskedTag& asked, TagTrials& trials);
    float measure_letter(const std::string& letter, const AskedTag& asked) const;
    std::string longer_name_letter(const std::string& own, const AskedTag& asked) const;
    std::vector<Argument> runs_of(const std::string& letter, std::vector<std::string> endings,
                                  const AskedTag& asked, TagId tag);
    void add_texts(const AskedTag& asked, TagTrials& trials);
    void add_choices(const AskedTag& asked, TagTrials& trials);

    const FitJob& job_;
    const StringTable& table_;
    Measure measure_;
    std::map<std::pair<std::string, AskedTag>, TagTrials> known_;
    std::map<std::string, AskedTags> within_names_;
    std::deque<std::string> texts_;
    std::deque<std::vector<ListItem>> lists_;
};

/// Replaces the tags' values with their `foreign_names`, and returns whether any tag has those.
bool switch_to_foreign_names(Trials& trials);

/// The most sets of values that one string is tried with.
inline constexpr std::size_t kMostTrials = 1'000'000;

/// Returns how many sets of values the trials make.
std::size_t count_combinations(const Trials& trials);

/// Calls `visit` with each set of values.
void for_each_combination(const Trials& trials, const std::function<void(Arguments)>& visit);

}  // namespace kiln::pipeline
