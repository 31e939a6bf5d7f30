#include "pipeline/driver/database/store_upkeep.h"

#include <unordered_map>

#include "pipeline/driver/database/result_log.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

/// Roughly the bytes that a result takes in the database, and that a small file takes on a disk.
constexpr std::int64_t kBytesOfAResult = 512;

using Sizes = std::unordered_map<Digest, std::uint64_t, DigestHash>;

/// Returns the results to drop. It removes the objects of the other results from `unclaimed`.
std::vector<std::int64_t> choose_results(std::uint64_t size, Database& database, Sizes& unclaimed,
                                         Trimming& trimming) {
    Query rows = database.query(R"(
        SELECT id, object, EXISTS (SELECT * FROM steps WHERE result = results.id) AS is_used
        FROM results ORDER BY is_used DESC, id DESC)");
    std::vector<std::int64_t> dropped;
    std::uint64_t taken = 0;
    while (rows.next()) {
        const std::int64_t id = rows.number();
        const auto object = unclaimed.find(rows.optional_digest().value_or(Digest()));
        const std::uint64_t bytes = object != unclaimed.end() ? object->second : 0;
        taken += bytes + kBytesOfAResult;
        if (rows.number() == 0 && taken > size) {
            dropped.push_back(id);
        } else if (object != unclaimed.end()) {
            trimming.kept_bytes += bytes;
            unclaimed.erase(object);
        }
    }
    return dropped;
}

/// Adds the latest results to the estimate, and returns whether the store should be measured.
bool may_be_past(std::int64_t limit, Database& database) {
    database.run(R"(
        UPDATE upkeep SET last_result = (SELECT max(id) FROM results), added = added
            + (SELECT ifnull(sum(size), 0) FROM outputs WHERE result > last_result)
            + (SELECT count(*) FROM results WHERE id > last_result) * ?
        WHERE last_result < (SELECT max(id) FROM results))",
                 kBytesOfAResult);
    Query row = database.query("SELECT bytes, size_limit, added FROM upkeep");
    if (!row.next()) {
        return true;
    }
    const std::int64_t measured = row.number();
    const bool has_new_limit = row.number() != limit;
    // If the builds alone need more than the limit, trimming after each would gain nothing. So the
    // store must first grow by an eighth of the limit.
    return has_new_limit || row.number() > std::max(limit - measured, limit / 8);
}

void note_measurement(std::uint64_t bytes, std::int64_t limit, Database& database) {
    database.run("DELETE FROM upkeep");
    database.run("INSERT INTO upkeep SELECT ?, ?, 0, ifnull(max(id), 0) FROM results",
                 static_cast<std::int64_t>(bytes), limit);
}

}  // namespace

Trimming trim_store(std::uint64_t size, Database& database, const ObjectStore& store) {
    Sizes unclaimed;
    for (const auto& [digest, bytes] : store.list()) {
        unclaimed[digest] = bytes;
    }
    Trimming trimming;
    const std::vector<std::int64_t> dropped = choose_results(size, database, unclaimed, trimming);
    for (const std::int64_t id : dropped) {
        database.run("DELETE FROM results WHERE id = ?", id);
    }
    database.run("DELETE FROM recipes WHERE id NOT IN (SELECT recipe FROM results)");
    database.run("DELETE FROM upkeep");
    database.save();
    if (!dropped.empty() || !has_results(database)) {
        rewrite_result_log(database);
    }
    std::vector<Digest> removed;
    for (const auto& [digest, bytes] : unclaimed) {
        removed.push_back(digest);
        trimming.removed_bytes += bytes;
    }
    store.remove_all(std::move(removed));
    return trimming;
}

void keep_store_within(std::int64_t limit, Database& database, const ObjectStore& store) {
    if (may_be_past(limit, database)) {
        note_measurement(trim_store(limit / 4 * 3, database, store).kept_bytes, limit, database);
    }
}

void learn_of_store(std::int64_t limit, Database& database) {
    if (has_results(database)) {
        return;
    }
    if (os::is_folder(kStoreFolder)) {
        restore_results_from_log(database);
    } else {
        note_measurement(0, limit, database);
    }
}

}  // namespace kiln::pipeline
