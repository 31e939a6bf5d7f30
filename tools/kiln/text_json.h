#pragma once

#include <string>

#include "kiln/label_list.h"
#include "kiln/pack_set.h"
#include "kiln/string_table.h"

namespace kiln::tools {

/// `{label: text}`, with a member for each form, and tags and particles as a translator writes
/// them.
std::string strings_as_json(const PackSet& packs, LanguageId language);

}  // namespace kiln::tools
