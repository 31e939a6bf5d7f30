#include "pipeline/kinds/text/fit/worst_names.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// The characters at one end of a text that can change a name beside it, or the break before it.
std::string edge_of(std::string_view text, bool at_end) {
    constexpr std::size_t kMost = 3;
    std::u32string characters = to_characters(text);
    if (at_end) {
        std::ranges::reverse(characters);
    }
    std::string edge;
    for (const char32_t character : characters.substr(0, kMost)) {
        append_character(edge, character);
        if (is_blank(character) || character >= kFirstCjk) {
            break;
        }
    }
    return edge;
}

/// The nearest text or value, from `index` in the direction of `step`.
std::string neighbor(const Markup& markup, std::ptrdiff_t index, int step) {
    for (index += step; index >= 0 && index < std::ssize(markup); index += step) {
        if (const Segment& it = markup[index]; it.is_value() || !it.is_tag()) {
            return it.is_tag() ? "<" + it.value : edge_of(it.value, step < 0);
        }
    }
    return "";
}

std::string describe_use(const CheckedString& string, const std::string& tag) {
    std::string use = fmt::format("{}{}", tag, fmt::ptr(string.grammar));
    for (const TextForm& form : string.forms) {
        for (const Selector& it : form.selectors) {
            const auto rule = string.tags.find(it.tag);
            use += fmt::format("\1{}={}{}\3{}", it.tag, it.word, it.bits,
                               fmt::ptr(rule != string.tags.end() ? rule->second : nullptr));
        }
        for (std::ptrdiff_t index = 0; index < std::ssize(form.markup); ++index) {
            const Segment& it = form.markup[index];
            if (it.is_tag() && it.rule->style.changes_font()) {
                use += fmt::format("\4{}{}", static_cast<int>(it.kind), it.value);
            } else if (it.is_value() && it.value == tag) {
                use +=
                    fmt::format("\2{} {} {}\3{}{}\3{}\3{}", it.use.pattern, it.use.is_upper,
                                it.case_name, it.counter, fmt::ptr(it.counter_rule),
                                neighbor(form.markup, index, -1), neighbor(form.markup, index, 1));
            }
        }
    }
    return use;
}

bool is_nowhere_shorter(const std::vector<float>& a, const std::vector<float>& b) {
    return std::ranges::equal(a, b, std::greater_equal());
}

TagTrials subset(const TagTrials& trials, const std::vector<std::size_t>& indices) {
    TagTrials some{trials.tag, trials.rule};
    for (const std::size_t index : indices) {
        some.values.push_back(trials.values[index]);
        some.kinds.push_back(trials.kinds[index]);
    }
    return some;
}

TagTrials one_of_each_kind(const TagTrials& trials) {
    std::set<int> seen;
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < trials.kinds.size(); ++index) {
        if (seen.insert(trials.kinds[index]).second) {
            indices.push_back(index);
        }
    }
    return trials.kinds.empty() ? trials : subset(trials, indices);
}

/// `others` has a place for the names at `position`.
TagTrials worst_names(const TagTrials& names, Trials others, std::size_t position,
                      const Profiler& profile) {
    std::vector<std::vector<float>> profiles(names.values.size());
    std::vector<std::size_t> worst;
    for (std::size_t index = 0; index < names.values.size(); ++index) {
        others[position].values = {names.values[index]};
        for_each_combination(others,
                             [&](Arguments arguments) { profile(arguments, profiles[index]); });
        const auto covers = [&](std::size_t a, std::size_t b) {
            return names.kinds[a] == names.kinds[b] && is_nowhere_shorter(profiles[a], profiles[b]);
        };
        if (std::ranges::none_of(worst, [&](std::size_t it) { return covers(it, index); })) {
            std::erase_if(worst, [&](std::size_t it) { return covers(index, it); });
            worst.push_back(index);
        }
    }
    return subset(names, worst);
}

}  // namespace

void WorstNames::drop_harmless(const CheckedString& string, Trials& trials,
                               const Profiler& profile) {
    for (std::size_t position = 0; position < trials.size(); ++position) {
        if (trials[position].kinds.empty()) {
            continue;
        }
        const auto [known, is_new] =
            by_use_.try_emplace(describe_use(string, trials[position].tag));
        if (is_new) {
            Trials samples;
            std::ranges::transform(trials, std::back_inserter(samples), one_of_each_kind);
            known->second = count_combinations(samples) > kMostTrials
                                ? trials[position]
                                : worst_names(trials[position], samples, position, profile);
        }
        trials[position] = known->second;
    }
}

}  // namespace kiln::pipeline
