#pragma once

#include <span>
#include <vector>

#include "pipeline/driver/scan/scan.h"

namespace kiln::pipeline {

/// Reports a pattern that matches no source, but would if it reached into folders: "walls" for
/// "walls/**", or "*.tga" for "**/*.tga". Any other may be waiting for its files.
std::vector<Diagnostic> check_rules(const Settings& settings, std::span<const Source> sources);

/// Warns of each pattern that matches nothing, since the variant would ship what it was to leave
/// out.
std::vector<Diagnostic> check_variant_patterns(const Settings& settings, const Target& target,
                                               std::span<const Source> sources);

}  // namespace kiln::pipeline
