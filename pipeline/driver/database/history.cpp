#include "pipeline/driver/database/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/job/job.h"
#include "pipeline/job/probes.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

bool names_file(const std::string& subject, const std::string& path) {
    const std::string wanted = canonical(os::normal_path(subject));
    const std::string found = canonical(path);
    return found == wanted || found == std::string(kAssetsPrefix) + wanted;
}

/// Returns the ids of the steps that convert a file or make an asset, and their subjects.
std::map<std::int64_t, std::string> find_steps(Database& database, const std::string& platform,
                                               const std::string& subject) {
    Query rows = database.query(R"(
        SELECT steps.id, subject, name FROM steps
        LEFT JOIN outputs ON outputs.result = steps.result AND kind != ?
        WHERE platform = ?)",
                                Kind::kIntermediate, platform);
    std::map<std::int64_t, std::string> found;
    while (rows.next()) {
        const std::int64_t id = rows.number();
        const std::string path = rows.text();
        if (names_file(subject, path) || canonical(rows.text()) == canonical(subject)) {
            found[id] = path;
        }
    }
    return found;
}

[[noreturn]] void throw_unknown(Database& database, const std::string& platform,
                                const std::string& subject) {
    Query rows = database.query(R"(
        SELECT subject FROM steps WHERE platform = ?1
        UNION SELECT name FROM steps JOIN outputs USING (result) WHERE platform = ?1)",
                                platform);
    std::vector<std::string> known;
    while (rows.next()) {
        known.push_back(rows.text());
    }
    throw UsageError(fmt::format(
        "the last build for {} has no file or asset \"{}\"{}", platform, subject,
        did_you_mean(subject, std::vector<std::string_view>(known.begin(), known.end()))));
}

struct Use {
    std::string user;
    std::string used;
};

/// Returns what each source uses: the side files that it found, the assets that it refers to, the
/// other inputs of the steps that it asked for, and its companions.
std::vector<Use> read_uses(Database& database, const std::string& platform) {
    Query rows = database.query(R"(
        WITH current AS NOT MATERIALIZED (SELECT * FROM steps WHERE platform = ?1)
        SELECT current.subject, dependencies.subject FROM dependencies JOIN current USING (result)
        WHERE probe = ?2 AND answer != ?3
        UNION
        SELECT user.subject, maker.subject FROM asset_references
        JOIN current AS user ON user.result = asset_references.result
        JOIN outputs USING (kind, name)
        JOIN current AS maker ON maker.result = outputs.result
        UNION
        SELECT asker.subject, path FROM requests
        JOIN current AS asker ON asker.result = requests.result
        JOIN current AS asked ON asked.subject = request AND asked.converter = asker.converter
        JOIN inputs ON inputs.result = asked.result
        WHERE path != asker.subject
        UNION
        SELECT subject, path FROM inputs JOIN current USING (result)
        WHERE action = ?4 AND path != subject)",
                                platform, Probe::kContent, kNoFile, Action::kConvert);
    std::vector<Use> uses;
    while (rows.next()) {
        uses.push_back({rows.text(), rows.text()});
    }
    return uses;
}

/// Follows each use from the end `from`, where that is the subject, to the end `to`.
std::set<std::string> follow_uses(Database& database, const std::string& platform,
                                  const std::string& subject, std::string Use::* from,
                                  std::string Use::* to) {
    std::set<std::string> paths;
    for (const auto& [id, path] : find_steps(database, platform, subject)) {
        paths.insert(path);
    }
    std::set<std::string> found;
    bool is_known = !paths.empty();
    for (const Use& use : read_uses(database, platform)) {
        is_known = is_known || names_file(subject, use.used);
        if (paths.contains(use.*from) || names_file(subject, use.*from)) {
            found.insert(use.*to);
        }
    }
    if (!is_known) {
        throw_unknown(database, platform, subject);
    }
    return found;
}

}  // namespace

std::vector<StepHistory> why(Database& database, const std::string& platform,
                             const std::string& subject) {
    std::vector<StepHistory> history;
    std::set<std::string> paths;
    for (const auto& [id, path] : find_steps(database, platform, subject)) {
        paths.insert(path);
    }
    for (const std::string& path : paths) {
        // A placeholder's step tells only that the source's own failed, and comes last.
        Query row = database.query(R"(
            SELECT converter, reason, datetime(changed_at, 'unixepoch', 'localtime'), restored,
                   microseconds, object IS NULL OR action = ?
            FROM steps JOIN results ON results.id = steps.result
            WHERE platform = ? AND subject = ? ORDER BY action)",
                                   Action::kPlaceholder, platform, path);
        if (row.next()) {
            history.push_back({path, row.text(), row.text(), row.text(), row.number() != 0,
                               row.number(), row.number() != 0});
        }
    }
    if (history.empty()) {
        throw_unknown(database, platform, subject);
    }
    return history;
}

std::set<std::string> files_used_by(Database& database, const std::string& platform,
                                    const std::string& subject) {
    return follow_uses(database, platform, subject, &Use::user, &Use::used);
}

std::vector<Input> combined_objects(Database& database, std::string_view converter) {
    Query rows = database.query(R"(
        SELECT subject, object FROM steps JOIN results ON results.id = steps.result
        WHERE converter = ? AND action = ? ORDER BY changed_at, steps.id)",
                                converter, Action::kCombine);
    std::vector<Input> objects;
    while (rows.next()) {
        std::string subject = rows.text();
        if (const std::optional<Digest> object = rows.optional_digest()) {
            objects.push_back({std::move(subject), *object});
        }
    }
    return objects;
}

std::set<std::string> users_of(Database& database, const std::string& platform,
                               const std::string& subject) {
    return follow_uses(database, platform, subject, &Use::used, &Use::user);
}

}  // namespace kiln::pipeline
