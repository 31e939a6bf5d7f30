#include "pipeline/driver/database/shared_results.h"

#include <random>

#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {
namespace {

/// A sample of this size notices the loss of a tenth in 97 builds of 100.
constexpr std::size_t kSampleSize = 32;

/// Keys are digests, so those that follow a random one are a fair sample.
std::vector<SharedResult> sample_shared(Database& database, const Digest& cache,
                                        const std::string& platform) {
    using Range = std::pair<std::int64_t, std::int64_t>;
    const std::int64_t start = key_start(Hasher().add(std::random_device()()).finish());
    std::vector<SharedResult> sample;
    for (const auto& [from, to] : {Range(start, INT64_MAX), Range(0, start)}) {
        Query rows = database.query(R"(
            SELECT step_key, object FROM results
            WHERE key_start >= ? AND key_start < ? AND shared_with = ? AND EXISTS (
                SELECT * FROM steps WHERE steps.result = results.id AND +steps.platform = ?)
            ORDER BY key_start)",
                                    from, to, cache, platform);
        while (sample.size() < kSampleSize && rows.next()) {
            sample.push_back({rows.digest(), rows.optional_digest()});
        }
    }
    return sample;
}

}  // namespace

bool is_shared(Database& database, const Digest& cache, const Step& step) {
    return !is_newly_converted(step.result) &&
           database
               .query(
                   "SELECT 1 FROM results WHERE key_start = ? AND step_key = ? AND object IS ? AND "
                   "shared_with = ?",
                   key_start(step.key), step.key, step.result.object, cache)
               .next();
}

void note_shared(Database& database, const Digest& cache, const Step& step) {
    database.run(
        "UPDATE results SET shared_with = ? WHERE key_start = ? AND step_key = ? AND object IS ?",
        cache, key_start(step.key), step.key, step.result.object);
}

void notice_pruning(Database& database, SharedCache& cache, const std::string& platform) {
    if (cache.takes_results() &&
        cache.has_lost_any(sample_shared(database, cache.identity(), platform))) {
        database.run("UPDATE results SET shared_with = NULL WHERE shared_with = ?",
                     cache.identity());
        database.run("DELETE FROM builds");
    }
}

}  // namespace kiln::pipeline
