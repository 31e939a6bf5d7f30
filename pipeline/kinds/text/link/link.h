#pragma once

#include "pipeline/link/link_rules.h"

namespace kiln::pipeline {

/// Adds the labels that other assets may refer to, the check of the language buffer, and the
/// header's buffer sizes, languages, labels and tags.
void text_link(LinkRules& rules);

}  // namespace kiln::pipeline
