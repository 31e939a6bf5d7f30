#include "pipeline/driver/database/build_record.h"

#include <algorithm>

#include "pipeline/driver/database/serialized_column.h"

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
    database.run("DELETE FROM build_diagnostics WHERE platform = ?", platform);
}

void record_build(Database& database, const std::string& platform, const BuildRecord& record,
                  std::span<const Diagnostic> diagnostics) {
    database.run("INSERT INTO builds VALUES (?, ?, ?)", platform, record.inputs,
                 record.published ? 1 : 0);
    database.run("INSERT OR REPLACE INTO build_diagnostics VALUES (?, ?)", platform,
                 serialize(std::vector(diagnostics.begin(), diagnostics.end())));
}

std::vector<Diagnostic> read_build_diagnostics(Database& database, const std::string& platform) {
    std::vector<Diagnostic> diagnostics;
    Query of_steps = database.query(R"(
        SELECT bytes FROM results INDEXED BY results_with_diagnostics
        WHERE has_diagnostics AND EXISTS (
            SELECT * FROM steps WHERE steps.result = results.id AND +steps.platform = ?))",
                                    platform);
    while (of_steps.next()) {
        std::ranges::move(from_column<StepResult>(of_steps.blob()).details.diagnostics,
                          std::back_inserter(diagnostics));
    }
    Query own = database.query("SELECT bytes FROM build_diagnostics WHERE platform = ?", platform);
    if (own.next()) {
        std::ranges::move(from_column<std::vector<Diagnostic>>(own.blob()),
                          std::back_inserter(diagnostics));
    }
    return diagnostics;
}

std::vector<Dependency> read_build_dependencies(Database& database, const std::string& platform) {
    Query rows = database.query(R"(
        SELECT DISTINCT probe, dependencies.subject, answer
        FROM dependencies CROSS JOIN steps ON steps.result = dependencies.result
        WHERE +platform = ?)",
                                platform);
    std::vector<Dependency> dependencies;
    while (rows.next()) {
        dependencies.push_back({static_cast<Probe>(rows.number()), rows.text(), rows.digest()});
    }
    return dependencies;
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
