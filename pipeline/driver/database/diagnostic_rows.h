#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/diagnostics/diagnostic.h"
#include "pipeline/driver/database/sqlite.h"

namespace kiln::pipeline {

/// The owner is a result or a platform. Give 0 or "" for the other.
void insert_diagnostics(Database& database, std::int64_t result, const std::string& platform,
                        std::span<const Diagnostic> diagnostics);

/// Takes a query for whole rows.
std::vector<Diagnostic> read_diagnostics(Query&& rows);

Code read_code(Query& row);

}  // namespace kiln::pipeline
