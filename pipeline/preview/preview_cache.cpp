#include "pipeline/preview/preview_cache.h"

#include <fmt/format.h>

#include "pipeline/names/project_paths.h"
#include "pipeline/os/folder.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

constexpr const char* kSchema = R"(
CREATE TABLE IF NOT EXISTS previews (key BLOB PRIMARY KEY, facts TEXT);
CREATE TABLE IF NOT EXISTS wanted (target TEXT, key BLOB, PRIMARY KEY (target, key)) WITHOUT ROWID;
)";

Database open_previews() {
    os::make_folders(kPreviewsFolder);
    Database database(fmt::format("{}/previews.db", kPreviewsFolder));
    database.run_script(kSchema);
    return database;
}

}  // namespace

PreviewCache::PreviewCache(std::string target)
    : target_(std::move(target)), database_(open_previews()) {
    database_.run("DELETE FROM wanted WHERE target = ?", target_);
}

void PreviewCache::keep(const Digest& key) {
    database_.run("INSERT OR IGNORE INTO wanted VALUES (?, ?)", target_, key);
}

std::optional<page::Facts> PreviewCache::find(const Digest& key) {
    keep(key);
    Query row = database_.query("SELECT facts FROM previews WHERE key = ?", key);
    return row.next() ? std::optional(page::read_facts(row.text())) : std::nullopt;
}

void PreviewCache::add(const Digest& key, const page::Facts& facts) {
    database_.run("INSERT OR REPLACE INTO previews VALUES (?, ?)", key, page::to_json(facts));
}

void PreviewCache::finish() {
    database_.run("DELETE FROM previews WHERE key NOT IN (SELECT key FROM wanted)");
    database_.save();
}

}  // namespace kiln::pipeline
