#pragma once

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {

struct KnownSource {
    std::string_view name;
    os::Stamp stamp;
    Digest digest;

    friend bool operator==(const KnownSource&, const KnownSource&) = default;
};

/// The digests that earlier builds found for sources. Every build needs them all, so the database
/// has one row for each folder.
class SourceDigests {
public:
    explicit SourceDigests(Database& database);

    /// Returns a folder's sources by name. They point into this object. Threads may call it at
    /// once.
    std::vector<KnownSource> in_folder(std::string_view folder) const;

    /// Forgets the folders that are not among these, which are sorted.
    void forget_other_folders(Database& database, std::span<const std::string_view> folders) const;

private:
    std::unordered_map<std::string, Buffer> folders_;
};

/// Replaces what is known of a folder's sources, which are sorted by name.
void record_source_digests(Database& database, std::string_view folder,
                           const std::vector<KnownSource>& sources);

/// Forgets the digests of these sources, since converters found other bytes under the same stamps.
void forget_source_digests(Database& database, const std::set<std::string>& paths);

}  // namespace kiln::pipeline
