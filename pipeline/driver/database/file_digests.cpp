#include "pipeline/driver/database/file_digests.h"

#include "pipeline/names/project_paths.h"

namespace kiln::pipeline {

/// A file that is written again within one tick of the file system's clock keeps its stamp, so a
/// stamp from the present tick proves nothing. A tick is at most 10 ms, but where stamps are whole
/// seconds it can be two of them.
bool has_settled(const os::Stamp& stamp, std::int64_t time_ns) {
    constexpr std::int64_t kSecond = 1'000'000'000;
    const std::int64_t tick = stamp.changed_ns % kSecond == 0 ? 2 * kSecond : kSecond / 100;
    return stamp.changed_ns + 2 * tick < time_ns;
}

FileDigests::FileDigests(Database& database) : database_(database) {
    Query rows =
        database.query("SELECT path, size, inode, modified_ns, changed_ns, digest FROM files");
    while (rows.next()) {
        Known& known = known_[rows.text()];
        known = {{rows.number(), rows.number(), rows.number(), rows.number()}, rows.digest()};
    }
}

Digest FileDigests::of(const std::string& path, const os::Stamp& stamp) {
    const auto known = known_.find(path);
    if (known != known_.end() && known->second.stamp == stamp) {
        known->second.used = true;
        return known->second.digest;
    }
    const bool settled = has_settled(stamp, os::now_ns());
    const Digest digest = digest_of_file(path);
    if (settled) {
        known_[path] = {stamp, digest, true};
        database_.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", path, stamp.size,
                      stamp.inode, stamp.modified_ns, stamp.changed_ns, digest);
    }
    return digest;
}

void FileDigests::forget_unless_it_is(const std::string& path, const Digest& digest) {
    const auto known = known_.find(path);
    if (known != known_.end() && known->second.digest != digest) {
        known_.erase(known);
        database_.run("DELETE FROM files WHERE path = ?", path);
    }
}

void FileDigests::forget_unused() const {
    for (const auto& [path, known] : known_) {
        if (!known.used && path.starts_with(kAssetsPrefix)) {
            database_.run("DELETE FROM files WHERE path = ?", path);
        }
    }
}

}  // namespace kiln::pipeline
