#include "pipeline/driver/database/inventory.h"

#include "pipeline/driver/database/results.h"

namespace kiln::pipeline {
namespace {

/// Takes a row's next four columns: kind, name, size and checksum.
Output read_output(Query& row) {
    return {static_cast<Kind>(row.number()), row.text(), static_cast<std::uint64_t>(row.number()),
            static_cast<std::uint64_t>(row.number())};
}

}  // namespace

std::vector<MadeAsset> read_made_assets(Database& database, const std::string& platform) {
    Query rows = database.query(R"(
        SELECT kind, name, size, checksum, results.id, object, subject, action, microseconds
        FROM steps JOIN results ON results.id = steps.result JOIN outputs ON outputs.result = results.id
        WHERE platform = ? AND kind != ? ORDER BY name, kind, subject)",
                                platform, Kind::kIntermediate);
    std::vector<MadeAsset> assets;
    while (rows.next()) {
        assets.push_back({read_output(rows), rows.number(), rows.digest(), rows.text(),
                          static_cast<Action>(rows.number()), rows.number()});
    }
    return assets;
}

std::vector<AssetUse> read_asset_uses(Database& database, const std::string& platform) {
    Query rows = database.query(R"(
        SELECT DISTINCT result, subject, kind, name FROM asset_references JOIN steps USING (result)
        WHERE platform = ? ORDER BY subject, name)",
                                platform);
    std::vector<AssetUse> uses;
    while (rows.next()) {
        uses.push_back({rows.number(), rows.text(), static_cast<Kind>(rows.number()), rows.text()});
    }
    return uses;
}

Job read_job(Database& database, const MadeAsset& asset) {
    Job job{asset.action, asset.subject, read_inputs(database, asset.result)};
    Query row = database.query(
        "SELECT options, request FROM results JOIN recipes ON recipes.id = recipe WHERE results.id "
        "= ?",
        asset.result);
    if (row.next()) {
        job.options = Options::from_text(row.text());
        job.request = static_cast<RequestType>(row.number());
    }
    return job;
}

}  // namespace kiln::pipeline
