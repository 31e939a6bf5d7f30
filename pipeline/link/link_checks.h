#pragma once

#include <vector>

#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"
#include "pipeline/settings/options.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {

inline constexpr OptionalSetting<setting_types::Integer> kPinnedBuffer{project_settings::kStrings,
                                                                       {.key = "buffer-size"}};
inline constexpr Setting<setting_types::Patterns> kSpokenLabels{Section{"voice"},
                                                                {.key = "labels"}};

/// The checks within one pack: collisions, and the pinned size of the language buffer. Sorts the
/// items by id and kind, and of those that collide keeps the first by path.
std::vector<Diagnostic> check_links(LinkSet& set, const Options& sections);

/// After that, those that need all of a project: references, and voice lines.
std::vector<Diagnostic> check_completeness(const LinkSet& set, const Options& sections,
                                           const ObjectStore& store);

}  // namespace kiln::pipeline
