#include "pipeline/driver/database/file_digests.h"

#include <algorithm>

#include "pipeline/names/project_paths.h"

namespace kiln::pipeline {
namespace {

constexpr std::int64_t kSecond = 1'000'000'000;

/// A file that is written again within one tick of the file system's clock keeps its stamp, so a
/// stamp from the present tick proves nothing. A tick is at most 10 ms, but where stamps are whole
/// seconds it can be two of them.
bool has_settled(const os::Stamp& stamp) {
    const std::int64_t tick = stamp.changed_ns % kSecond == 0 ? 2 * kSecond : kSecond / 100;
    return stamp.changed_ns + 2 * tick < os::now_ns();
}

}  // namespace

FileDigests::FileDigests(Database& database) {
    Query rows =
        database.query("SELECT path, size, inode, modified_ns, changed_ns, digest FROM sources");
    while (rows.next()) {
        std::string path = rows.text();
        known_.emplace(
            std::move(path),
            Known{{rows.number(), rows.number(), rows.number(), rows.number()}, rows.digest()});
    }
}

Digest FileDigests::of(const std::string& path, const os::Stamp& stamp) {
    const auto known = known_.find(path);
    if (known != known_.end() && known->second.stamp == stamp) {
        known->second.used = true;
        return known->second.digest;
    }
    const bool settled = has_settled(stamp);
    const Digest digest = digest_of_file(path);
    if (settled) {
        const std::scoped_lock lock(mutex_);
        hashed_.emplace_back(path, Known{stamp, digest, true});
    }
    return digest;
}

void FileDigests::save(Database& database) {
    // SQLite is much faster at rows that come in order.
    std::ranges::sort(hashed_, {}, [](const auto& it) -> const std::string& { return it.first; });
    for (auto& [path, known] : std::exchange(hashed_, {})) {
        const os::Stamp& stamp = known.stamp;
        database.run("INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?)", path, stamp.size,
                     stamp.inode, stamp.modified_ns, stamp.changed_ns, known.digest);
        known_.insert_or_assign(std::move(path), known);
    }
}

void FileDigests::forget_unused_sources(Database& database) const {
    for (const auto& [path, known] : known_) {
        if (!known.used && path.starts_with(kAssetsPrefix)) {
            database.run("DELETE FROM sources WHERE path = ?", path);
        }
    }
}

}  // namespace kiln::pipeline
