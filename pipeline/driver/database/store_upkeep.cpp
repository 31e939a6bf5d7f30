#include "pipeline/driver/database/store_upkeep.h"

#include <unordered_map>

namespace kiln::pipeline {
namespace {

/// About what a result takes in the database, and a small file on a disk.
constexpr std::int64_t kBytesOfAResult = 512;

using Sizes = std::unordered_map<Digest, std::uint64_t, DigestHash>;

/// Takes the objects that stay out of `unclaimed`, and gives the results that do not.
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

bool may_be_past(std::int64_t limit, Database& database) {
    Query row = database.query(R"(
        SELECT bytes, size_limit,
               (SELECT total(size) FROM outputs WHERE result > last_result),
               (SELECT count(*) FROM results WHERE id > last_result)
        FROM upkeep)");
    if (!row.next()) {
        return true;
    }
    const std::int64_t measured = row.number();
    const bool has_new_limit = row.number() != limit;
    const std::int64_t added_outputs = row.number();
    const std::int64_t added = added_outputs + row.number() * kBytesOfAResult;
    // Where the builds themselves need more than the limit, there would be nothing to gain each
    // time.
    return has_new_limit || added > std::max(limit - measured, limit / 8);
}

}  // namespace

Trimming trim_store(std::uint64_t size, Database& database, const ObjectStore& store) {
    Sizes unclaimed;
    for (const auto& [digest, bytes] : store.list()) {
        unclaimed[digest] = bytes;
    }
    Trimming trimming;
    for (const std::int64_t id : choose_results(size, database, unclaimed, trimming)) {
        database.run("DELETE FROM results WHERE id = ?", id);
    }
    database.run("DELETE FROM upkeep");
    database.save();
    for (const auto& [digest, bytes] : unclaimed) {
        store.remove(digest);
        trimming.removed_bytes += bytes;
    }
    return trimming;
}

void keep_store_within(std::int64_t limit, Database& database, const ObjectStore& store) {
    if (may_be_past(limit, database)) {
        const Trimming trimming = trim_store(limit / 4 * 3, database, store);
        database.run("INSERT INTO upkeep SELECT ?, ?, ifnull(max(id), 0) FROM results",
                     static_cast<std::int64_t>(trimming.kept_bytes), limit);
    }
}

}  // namespace kiln::pipeline
