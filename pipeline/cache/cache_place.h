// Where a cache is, as the user spells it: a folder or a URL.
#pragma once

#include <string>

namespace kiln::pipeline {

inline constexpr const char* kCacheVariable = "KILN_CACHE";
inline constexpr const char* kCacheTokenVariable = "KILN_CACHE_TOKEN";

/// Returns whether a place is a URL, and not a folder.
bool is_url(const std::string& place);

/// Returns the part of a place that may be shown or stored. A URL may hold a password before its
/// host, or a signature after its path.
std::string without_secrets(const std::string& place);

}  // namespace kiln::pipeline
