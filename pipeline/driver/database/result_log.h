// An object's name tells nothing of the step that made it. So the store also holds a log of the
// results, from which a new database learns them. Only then is the log read.
#pragma once

#include <map>

#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {

/// Appends results to the log.
class ResultLog {
public:
    /// Adds a result, which is written with the next few. Throws `std::system_error`.
    void add(const RecipeRecord& recipe, ResultRecord result);

    /// Writes the results that are still held. Throws `std::system_error`.
    void flush();

private:
    std::map<Digest, RecipeRecord> recipes_;
    std::vector<ResultRecord> results_;
};

/// Puts the log's results into the database. It skips the files that are damaged.
void restore_results_from_log(Database& database);

/// Replaces the log with the results that the database has.
void rewrite_result_log(Database& database);

}  // namespace kiln::pipeline
