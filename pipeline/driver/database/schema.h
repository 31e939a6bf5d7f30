#pragma once

#include "pipeline/driver/database/sqlite.h"

namespace kiln::pipeline {

/// Opens the project's database, and creates it if need be. One with another version of the schema
/// throws `DatabaseDamaged`.
Database open_database();

/// Opens the database for a command that only reads. Throws `UsageError` if no build has left a
/// usable one.
Database open_existing_database();

/// Deletes the database's files, as far as it can.
void delete_database();

}  // namespace kiln::pipeline
