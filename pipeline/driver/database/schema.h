#pragma once

#include "pipeline/driver/database/sqlite.h"

namespace kiln::pipeline {

/// Opens the project's database, and creates it if need be. One with another version of the schema
/// throws `DatabaseDamaged`.
Database open_database();

/// For a command that only reads. Throws `UsageError` if no build has left a usable database.
Database open_existing_database();

void delete_database();

}  // namespace kiln::pipeline
