// Each takes the project's lock, and removes only what Kiln wrote.
#pragma once

#include "pipeline/driver/database/store_upkeep.h"

namespace kiln::pipeline {

/// Removes the results that no last build uses.
Trimming clean_store();

/// Removes the whole store, the database, and what builds have put in out/.
Trimming clean_all();

}  // namespace kiln::pipeline
