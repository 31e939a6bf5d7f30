#pragma once

#include <map>
#include <optional>
#include <shared_mutex>

#include "pipeline/job/bundle.h"

namespace kiln::pipeline {

/// Finds objects in a folder of bundles. It reads nothing before `refresh`. Threads may use it at
/// once.
class BundleIndex {
public:
    explicit BundleIndex(std::string folder) : folder_(std::move(folder)) {}

    const std::string& folder() const { return folder_; }

    /// Returns an object after verifying it, or nothing if the index has no valid copy.
    std::optional<Buffer> find(const Digest& digest) const;

    /// Takes in the bundles that are new or have grown.
    void refresh();

    /// Does the same only if it has never been done.
    void load();

    /// Rewrites the bundles that hold any of these objects, which are sorted, without them. It also
    /// drops an object's older copies. Throws `std::system_error`.
    void remove(std::span<const Digest> digests);

private:
    struct Place {
        std::uint64_t digest_start = 0;
        std::uint64_t offset = 0;
        std::uint32_t size = 0;
        std::uint32_t bundle = 0;
    };

    struct KnownBundle {
        std::uint32_t number = 0;
        std::size_t count = 0;
    };

    std::string folder_;
    mutable std::shared_mutex mutex_;
    bool is_loaded_ = false;
    std::map<std::string, KnownBundle> known_;
    std::vector<std::string> paths_;  ///< By number.
    std::vector<Place> places_;       ///< They are sorted by the starts of their digests.
};

}  // namespace kiln::pipeline
