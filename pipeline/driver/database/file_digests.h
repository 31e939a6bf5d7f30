#pragma once

#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {

/// The digests of files. Content decides what is stale; a stamp only spares the hashing.
class FileDigests {
public:
    /// Reads the digests that the database knows.
    explicit FileDigests(Database& database);

    /// Returns a file's digest, and hashes it unless its stamp is known. Threads may call this at
    /// once for different paths. Throws `std::system_error`.
    Digest of(const std::string& path, const os::Stamp& stamp);
    Digest of(const std::string& path) { return of(path, os::stamp_of(path)); }

    /// Writes down what was hashed.
    void save(Database& database);

    /// Forgets the sources that were not asked for, since they are gone.
    void forget_unused_sources(Database& database) const;

private:
    struct Known {
        os::Stamp stamp;
        Digest digest;
        bool used = false;
    };

    std::unordered_map<std::string, Known> known_;
    std::mutex mutex_;
    std::vector<std::pair<std::string, Known>> hashed_;
};

}  // namespace kiln::pipeline
