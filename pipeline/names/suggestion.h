#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::pipeline {

/// Returns the candidate that `word` is most likely a typo of, in any letter case, if any is near
/// enough.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates);

/// Returns `; did you mean "x"?`, or an empty text if no candidate is near.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

/// Works as `did_you_mean` does, but lists the candidates when none is near.
std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace kiln::pipeline
