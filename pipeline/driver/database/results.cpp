#include "pipeline/driver/database/results.h"

#include "pipeline/driver/database/diagnostic_rows.h"

namespace kiln::pipeline {
namespace {

void insert_details(Database& database, std::int64_t id, const StepDetails& details) {
    for (const Dependency& it : details.dependencies) {
        database.run("INSERT OR IGNORE INTO dependencies VALUES (?, ?, ?, ?)", id, it.probe,
                     it.subject, it.answer);
    }
    for (const Reference& it : details.references) {
        database.run("INSERT INTO asset_references VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", id,
                     it.kind, it.name, info(it.code).name, it.message, it.use, it.member, it.sheet,
                     it.cell, it.line);
    }
    for (const std::string& topic : details.topics) {
        database.run("INSERT INTO topics VALUES (?, NULL, ?, NULL)", id, topic);
    }
    for (const Request& request : details.requests) {
        for (const std::string& topic : request.topics) {
            database.run("INSERT INTO topics VALUES (?, ?, ?, ?)", id, request.name, topic,
                         request.converter);
        }
    }
    insert_diagnostics(database, id, "", details.diagnostics);
    if (!details.summary.empty()) {
        database.run("INSERT INTO summaries VALUES (?, ?)", id, details.summary);
    }
}

void read_topics(Database& database, std::int64_t id, StepDetails& details) {
    Query rows = database.query(
        "SELECT request, topic, asked_of FROM topics WHERE result = ? ORDER BY rowid", id);
    while (rows.next()) {
        const std::string request = rows.text();
        if (request.empty()) {
            details.topics.push_back(rows.text());
            continue;
        }
        if (details.requests.empty() || details.requests.back().name != request) {
            details.requests.push_back({request, {}});
        }
        details.requests.back().topics.push_back(rows.text());
        details.requests.back().converter = rows.text();
    }
}

std::vector<Reference> read_references(Database& database, std::int64_t id) {
    std::vector<Reference> references;
    Query rows = database.query(
        "SELECT kind, name, code, message, use, member, sheet, cell, line "
        "FROM asset_references WHERE result = ?",
        id);
    while (rows.next()) {
        references.push_back({static_cast<Kind>(rows.number()), rows.text(), read_code(rows),
                              rows.text(), rows.text(), rows.text(), rows.text(), rows.text(),
                              static_cast<int>(rows.number())});
    }
    return references;
}

std::vector<Output> read_outputs(Database& database, std::int64_t id) {
    std::vector<Output> outputs;
    Query rows =
        database.query("SELECT kind, name, size, checksum FROM outputs WHERE result = ?", id);
    while (rows.next()) {
        outputs.push_back(read_output(rows));
    }
    return outputs;
}

}  // namespace

std::int64_t insert_result(Database& database, const Step& step) {
    const StepResult& result = step.result;
    database.run("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL)", step.key,
                 step.recipe->converter_identity, step.recipe->options_text, result.object,
                 result.microseconds, result.details.empty() ? 0 : 1);
    const std::int64_t id = database.last_id();
    int position = 0;
    for (const Input& input : step.inputs) {
        database.run("INSERT INTO inputs VALUES (?, ?, ?, ?)", id, position++, input.path,
                     input.digest);
    }
    for (const Output& output : result.outputs) {
        database.run("INSERT INTO outputs VALUES (?, ?, ?, ?, ?)", id, output.kind, output.name,
                     static_cast<std::int64_t>(output.size),
                     static_cast<std::int64_t>(output.checksum));
    }
    insert_details(database, id, result.details);
    return id;
}

std::vector<RecordedResult> find_results(Database& database, const Digest& step_key) {
    std::vector<RecordedResult> found;
    Query rows = database.query(
        "SELECT id, object, microseconds FROM results WHERE step_key = ? ORDER BY id DESC",
        step_key);
    while (rows.next()) {
        const std::int64_t id = rows.number();
        found.push_back({id,
                         {.object = rows.optional_digest(),
                          .outputs = read_outputs(database, id),
                          .details = read_details(database, id),
                          .microseconds = rows.number()}});
    }
    return found;
}

void delete_result(Database& database, std::int64_t id) {
    database.run("DELETE FROM results WHERE id = ?", id);
    // Another platform's last build may have stood on it.
    database.run("DELETE FROM builds");
}

StepDetails read_details(Database& database, std::int64_t result) {
    StepDetails details;
    details.dependencies = read_dependencies(
        database.query("SELECT probe, subject, answer FROM dependencies WHERE result = ?", result));
    details.references = read_references(database, result);
    details.diagnostics =
        read_diagnostics(database.query("SELECT * FROM diagnostics WHERE result = ?", result));
    Query summary = database.query("SELECT summary FROM summaries WHERE result = ?", result);
    details.summary = summary.next() ? summary.text() : "";
    read_topics(database, result, details);
    return details;
}

std::vector<Input> read_inputs(Database& database, std::int64_t result) {
    std::vector<Input> inputs;
    Query rows = database.query(
        "SELECT path, digest FROM inputs WHERE result = ? ORDER BY position", result);
    while (rows.next()) {
        inputs.push_back({rows.text(), rows.digest()});
    }
    return inputs;
}

Output read_output(Query& row) {
    return {static_cast<Kind>(row.number()), row.text(), static_cast<std::uint64_t>(row.number()),
            static_cast<std::uint64_t>(row.number())};
}

std::vector<Dependency> read_dependencies(Query&& rows) {
    std::vector<Dependency> dependencies;
    while (rows.next()) {
        dependencies.push_back({static_cast<Probe>(rows.number()), rows.text(), rows.digest()});
    }
    return dependencies;
}

}  // namespace kiln::pipeline
