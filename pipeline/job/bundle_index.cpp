#include "pipeline/job/bundle_index.h"

#include <algorithm>
#include <mutex>
#include <ranges>
#include <unordered_set>

#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

void copy_to_new_bundle(const std::string& bundle, std::span<const BundledObject> objects,
                        const std::string& folder) {
    if (objects.empty()) {
        return;
    }
    BundleWriter writer(folder);
    for (const auto& [digest, offset, size] : objects) {
        writer.add(read_bundled(bundle, offset, size), digest);
    }
}

}  // namespace

std::optional<Buffer> BundleIndex::find(const Digest& digest) const {
    const std::shared_lock lock(mutex_);
    for (const Place& place :
         std::ranges::equal_range(places_, DigestHash()(digest), {}, &Place::digest_start)) {
        Buffer object = read_bundled(paths_[place.bundle], place.offset, place.size);
        if (digest_of(object) == digest) {
            return object;
        }
    }
    return std::nullopt;
}

void BundleIndex::refresh() {
    const std::scoped_lock lock(mutex_);
    const auto sorted = static_cast<std::ptrdiff_t>(places_.size());
    for (const std::string& path : list_bundles(folder_)) {
        const auto [known, is_new] =
            known_.try_emplace(path, KnownBundle{static_cast<std::uint32_t>(paths_.size())});
        KnownBundle& bundle = known->second;
        if (is_new) {
            paths_.push_back(path);
        } else if (count_bundled(path) == bundle.count) {
            continue;
        }
        const std::vector<BundledObject> index = read_bundle_index(path);
        for (const auto& [digest, offset, size] : index | std::views::drop(bundle.count)) {
            places_.push_back(
                {DigestHash()(digest), offset, static_cast<std::uint32_t>(size), bundle.number});
        }
        bundle.count = index.size();
    }
    const auto is_before = [](const Place& a, const Place& b) {
        return a.digest_start < b.digest_start;
    };
    std::sort(places_.begin() + sorted, places_.end(), is_before);
    std::inplace_merge(places_.begin(), places_.begin() + sorted, places_.end(), is_before);
    is_loaded_ = true;
}

void BundleIndex::load() {
    std::shared_lock lock(mutex_);
    if (!is_loaded_) {
        lock.unlock();
        refresh();
    }
}

void BundleIndex::remove(std::span<const Digest> digests) {
    const std::scoped_lock lock(mutex_);
    std::unordered_set<Digest, DigestHash> seen;
    const std::vector<std::string> bundles = list_bundles(folder_);
    for (const std::string& path : std::views::reverse(bundles)) {
        std::vector<BundledObject> kept = read_bundle_index(path);
        const std::size_t dropped = std::erase_if(kept, [&](const BundledObject& it) {
            return std::ranges::binary_search(digests, it.digest) || !seen.insert(it.digest).second;
        });
        if (dropped > 0 || kept.empty()) {
            copy_to_new_bundle(path, kept, folder_);
            remove_bundle(path);
        }
    }
    os::remove_if_empty(folder_);
    is_loaded_ = false;
    known_.clear();
    paths_.clear();
    places_.clear();
}

}  // namespace kiln::pipeline
