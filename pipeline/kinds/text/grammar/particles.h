#pragma once

#include <vector>

#include "pipeline/kinds/text/grammar/forms.h"

namespace kiln::pipeline {

/// Korean translators write both shapes of a particle after a tag, as in `<player>이(가)`. This
/// puts a form before each such one for each ending that the value can have, so that the loader
/// chooses a particle as it does a plural. The form as typed stays, for a word in another script.
std::vector<TextForm> expand_particles(std::vector<TextForm> forms);

}  // namespace kiln::pipeline
