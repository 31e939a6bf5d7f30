// What Kiln writes into the Status cells of an export.
#pragma once

#include <string_view>

namespace kiln::pipeline {

inline constexpr std::string_view kNewStatus = "new";
inline constexpr std::string_view kOptionalStatus = "optional";

/// These say that a translation needs review, even if its Source cell is up to date.
inline constexpr std::string_view kStaleStatus = "stale";
inline constexpr std::string_view kReusedStatus = "reused";

/// Returns whether a status is one of those two, however it is typed.
bool needs_review(std::string_view status);

/// Returns what a translator wrote in a Status cell, or an empty text if the last export wrote it.
std::string_view own_status(std::string_view status);

}  // namespace kiln::pipeline
