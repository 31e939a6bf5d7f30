#include "pipeline/names/suggestion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLongestWord = 200;

/// Insertions, deletions, replacements, and swaps of neighbors (optimal string alignment).
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    std::vector<std::size_t> two_above = row;
    for (std::size_t y = 1; y <= from.size(); ++y) {
        std::swap(two_above, above);
        std::swap(above, row);
        row[0] = y;
        for (std::size_t x = 1; x <= to.size(); ++x) {
            const std::size_t replaced = above[x - 1] + (from[y - 1] == to[x - 1] ? 0 : 1);
            row[x] = std::min({above[x] + 1, row[x - 1] + 1, replaced});
            if (x > 1 && y > 1 && from[y - 1] == to[x - 2] && from[y - 2] == to[x - 1]) {
                row[x] = std::min(row[x], two_above[x - 2] + 1);
            }
        }
    }
    return row.back();
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates) {
    const std::string wanted = canonical(word);
    std::optional<std::string_view> best;
    std::size_t too_far = std::clamp<std::size_t>(wanted.size() / 3, 1, 3) + 1;
    for (const std::string_view candidate : candidates) {
        const auto [shorter, longer] = std::minmax({candidate.size(), wanted.size()});
        if (longer - shorter >= too_far || longer > kLongestWord) {
            continue;
        }
        if (const std::size_t edits = edit_distance(wanted, canonical(candidate));
            edits < too_far) {
            best = candidate;
            too_far = edits;
        }
    }
    return best;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates) {
    const std::optional<std::string_view> best = nearest(word, candidates);
    return best ? fmt::format("; did you mean \"{}\"?", *best) : "";
}

std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates) {
    const std::string suggestion = did_you_mean(word, candidates);
    return !suggestion.empty() || candidates.empty()
               ? suggestion
               : fmt::format("; the choices are {}", fmt::join(candidates, ", "));
}

}  // namespace kiln::pipeline
