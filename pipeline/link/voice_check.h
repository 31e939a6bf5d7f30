#pragma once

#include <vector>

#include "pipeline/link/languages.h"
#include "pipeline/link/members.h"
#include "pipeline/names/glob.h"

namespace kiln::pipeline {

/// Reports each voice line without a label, and each language that lacks a line which another has,
/// or whose label matches `wanted`.
std::vector<Diagnostic> check_voices(const LinkSet& set, const LinkedLanguages& languages,
                                     const std::vector<Glob>& wanted, Members& members);

/// "greeting" for "greeting:voice@de". Empty for an output that is no voice line.
std::string_view label_of_voice(const Output& output);

}  // namespace kiln::pipeline
