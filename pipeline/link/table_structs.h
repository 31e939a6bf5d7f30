#pragma once

#include <string>
#include <vector>

#include "kiln/pack.h"

namespace kiln::pipeline {

/// The part of the generated header that has a struct for each table, and its rows' ids.
std::string table_structs(const std::vector<Entry>& tables);

/// "TextureId", and so on. Empty for a kind that a game does not ask for by such an id.
std::string_view id_type_of(Kind kind);

}  // namespace kiln::pipeline
