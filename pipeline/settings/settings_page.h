#pragma once

#include <string>

#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {

/// Takes the text of docs/settings.md, and writes anew the table under each line such as
/// `<!-- table: fonts -->`. Throws `std::invalid_argument` if such a line names no table, or if a
/// table has no such line.
std::string with_current_tables(const std::string& page, Converters converters);

}  // namespace kiln::pipeline
