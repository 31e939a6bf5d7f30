// A string and the values with which it overflows. The fit check notes them as text, and the report
// has the loader lay them out again.
#pragma once

#include <string>
#include <vector>

#include "kiln/format.h"

namespace kiln::pipeline {

struct Trial {
    LabelId label;
    std::vector<Argument> arguments;
};

std::string to_text(const Trial& trial);

/// The result points into `text`.
Trial read_trial(std::string_view text);

}  // namespace kiln::pipeline
