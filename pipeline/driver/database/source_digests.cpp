#include "pipeline/driver/database/source_digests.h"

#include <algorithm>
#include <map>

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
    const SinglePass pass(database);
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

void forget_source_digests(Database& database, const std::set<std::string>& paths) {
    std::map<std::string_view, std::set<std::string_view>> names_by_folder;
    for (const std::string& path : paths) {
        names_by_folder[folder_of(path)].insert(file_name(path));
    }
    for (const auto& [folder, names] : names_by_folder) {
        const Buffer bytes = read_folder_row(database, folder);
        auto sources = bytes.empty() ? KnownSources() : from_column<KnownSources>(bytes);
        std::erase_if(sources, [&](const KnownSource& it) { return names.contains(it.name); });
        record_source_digests(database, folder, sources);
    }
}

}  // namespace kiln::pipeline
