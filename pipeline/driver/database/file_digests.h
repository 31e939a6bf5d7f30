#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/driver/database/sqlite.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {

/// Returns whether a stamp vouches for what was read from the file after this time.
bool has_settled(const os::Stamp& stamp, std::int64_t time_ns);

/// The digests of side files, fonts and programs. Content decides what is stale; a stamp only
/// spares the hashing.
class FileDigests {
public:
    /// Reads the digests that the database knows. The database must outlive this.
    explicit FileDigests(Database& database);

    /// Returns a file's digest, and hashes it unless its stamp is known. Throws
    /// `std::system_error`.
    Digest of(const std::string& path, const os::Stamp& stamp);
    Digest of(const std::string& path) { return of(path, os::stamp_of(path)); }

    /// Forgets a file's digest if it is not what a converter has just found.
    void forget_unless_it_is(const std::string& path, const Digest& digest);

    /// Forgets the files under assets/ that were not asked for.
    void forget_unused() const;

private:
    struct Known {
        os::Stamp stamp;
        Digest digest;
        bool used = false;
    };

    Database& database_;
    std::unordered_map<std::string, Known> known_;
};

}  // namespace kiln::pipeline
