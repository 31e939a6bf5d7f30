#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::pipeline {

/// The candidate that `word` is most likely a slip for, in any letter case, if any is near enough.
std::optional<std::string_view> nearest(std::string_view word,
                                        std::span<const std::string_view> candidates);

/// `; did you mean "x"?`, or nothing.
std::string did_you_mean(std::string_view word, std::span<const std::string_view> candidates);

/// As `did_you_mean`, but lists the candidates when none is near.
std::string suggest_or_list(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace kiln::pipeline
