#pragma once

#include <string>
#include <vector>

#include "kiln/format.h"
#include "kiln/label_list.h"

namespace kiln::tools {

/// Both throw `UsageError`, with a suggestion.
LabelId find_label(const StringTable& table, const LabelList& labels, std::string_view name);

/// Reads the values from words such as "count=3", "player=Ada" and "player.gender=feminine". The
/// arguments point into those.
std::vector<Argument> parse_values(const StringTable& table, const LabelList& labels,
                                   const std::vector<std::string>& words);

}  // namespace kiln::tools
