#include "pipeline/driver/database/diagnostic_rows.h"

namespace kiln::pipeline {

void insert_diagnostics(Database& database, std::int64_t result, const std::string& platform,
                        std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& it : diagnostics) {
        database.run(
            "INSERT INTO diagnostics "
            "VALUES (nullif(?, 0), nullif(?, ''), ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            result, platform, info(it.code).name, it.message, it.file, it.line, it.sheet, it.cell,
            it.label, it.language, it.evidence.text, it.evidence.source, it.evidence.excess,
            it.evidence.trial);
    }
}

std::vector<Diagnostic> read_diagnostics(Query&& rows) {
    std::vector<Diagnostic> diagnostics;
    while (rows.next()) {
        rows.skip(2);
        diagnostics.push_back({.code = read_code(rows),
                               .message = rows.text(),
                               .file = rows.text(),
                               .line = static_cast<int>(rows.number()),
                               .sheet = rows.text(),
                               .cell = rows.text(),
                               .label = rows.text(),
                               .language = rows.text(),
                               .evidence = {rows.text(), rows.text(), rows.text(), rows.text()}});
    }
    return diagnostics;
}

Code read_code(Query& row) {
    if (const std::optional<Code> code = find_code(row.text())) {
        return *code;
    }
    throw DatabaseDamaged("the build's database holds an unknown diagnostic");
}

}  // namespace kiln::pipeline
