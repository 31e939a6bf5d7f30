#include "pipeline/driver/database/build_record.h"

#include "pipeline/driver/database/diagnostic_rows.h"
#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {

std::optional<BuildRecord> find_build(Database& database, const std::string& platform) {
    Query row = database.query("SELECT inputs, published FROM builds WHERE platform = ?", platform);
    if (!row.next()) {
        return std::nullopt;
    }
    return BuildRecord{row.digest(), row.number() != 0};
}

void delete_build(Database& database, const std::string& platform) {
    database.run("DELETE FROM builds WHERE platform = ?", platform);
    database.run("DELETE FROM diagnostics WHERE result IS NULL AND platform = ?", platform);
}

void record_build(Database& database, const std::string& platform, const BuildRecord& record,
                  std::span<const Diagnostic> diagnostics) {
    database.run("INSERT INTO builds VALUES (?, ?, ?)", platform, record.inputs,
                 record.published ? 1 : 0);
    insert_diagnostics(database, 0, platform, diagnostics);
}

std::vector<Diagnostic> read_build_diagnostics(Database& database, const std::string& platform) {
    return read_diagnostics(database.query(R"(
        SELECT * FROM diagnostics
        WHERE platform = ?1 OR EXISTS (
            SELECT * FROM steps WHERE steps.result = diagnostics.result AND +steps.platform = ?1))",
                                           platform));
}

std::vector<Dependency> read_build_dependencies(Database& database, const std::string& platform) {
    return read_dependencies(database.query(R"(
        SELECT DISTINCT probe, dependencies.subject, answer
        FROM dependencies CROSS JOIN steps ON steps.result = dependencies.result
        WHERE +platform = ?)",
                                            platform));
}

std::vector<PublishedFile> read_published(Database& database, const std::string& platform) {
    Query rows = database.query(R"(
        SELECT name, recipe, content, size, inode, modified_ns, changed_ns
        FROM published WHERE platform = ?)",
                                platform);
    std::vector<PublishedFile> files;
    while (rows.next()) {
        files.push_back({rows.text(),
                         rows.digest(),
                         rows.digest(),
                         {rows.number(), rows.number(), rows.number(), rows.number()}});
    }
    return files;
}

void record_published(Database& database, const std::string& platform,
                      std::span<const PublishedFile> files) {
    database.run("DELETE FROM published WHERE platform = ?", platform);
    for (const auto& [name, recipe, content, stamp] : files) {
        database.run("INSERT INTO published VALUES (?, ?, ?, ?, ?, ?, ?, ?)", platform, name,
                     recipe, content, stamp.size, stamp.inode, stamp.modified_ns, stamp.changed_ns);
    }
}

}  // namespace kiln::pipeline
