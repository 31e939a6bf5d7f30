#pragma once

#include <vector>

#include "pipeline/link/entry_traits.h"

namespace kiln::pipeline {

std::vector<EntryTraits> sound_traits();

/// Returns "greeting" for the sound "greeting:voice@de", and an empty text for one that is no voice
/// line.
std::string_view label_of_voice(std::string_view name);

}  // namespace kiln::pipeline
