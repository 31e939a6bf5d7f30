#include "pipeline/driver/database/source_digests.h"

#include <algorithm>

#include "pipeline/driver/database/serialized_column.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

using KnownSources = std::vector<KnownSource>;

Buffer read_folder_row(Database& database, std::string_view folder) {
    Query row = database.query("SELECT bytes FROM sources WHERE folder = ?", folder);
    const Bytes bytes = row.next() ? row.blob() : Bytes();
    return {bytes.begin(), bytes.end()};
}

}  // namespace

SourceDigests::SourceDigests(Database& database) {
    Query rows = database.query("SELECT folder, bytes FROM sources");
    while (rows.next()) {
        Buffer& known = folders_[rows.text()];
        append(known, rows.blob());
    }
}

std::vector<KnownSource> SourceDigests::in_folder(std::string_view folder) const {
    const auto found = folders_.find(std::string(folder));
    return found != folders_.end() ? from_column<KnownSources>(found->second) : KnownSources();
}

void SourceDigests::forget_other_folders(Database& database,
                                         std::span<const std::string_view> folders) const {
    for (const auto& [folder, known] : folders_) {
        if (!std::ranges::binary_search(folders, std::string_view(folder))) {
            database.run("DELETE FROM sources WHERE folder = ?", folder);
        }
    }
}

void record_source_digests(Database& database, std::string_view folder,
                           const KnownSources& sources) {
    database.run("INSERT OR REPLACE INTO sources VALUES (?, ?)", folder, serialize(sources));
}

void forget_source_digest(Database& database, std::string_view path) {
    const Buffer bytes = read_folder_row(database, folder_of(path));
    if (!bytes.empty()) {
        auto sources = from_column<KnownSources>(bytes);
        std::erase_if(sources, [&](const KnownSource& it) { return it.name == file_name(path); });
        record_source_digests(database, folder_of(path), sources);
    }
}

}  // namespace kiln::pipeline
