#include "pipeline/link/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "formats/pack/storage.h"
#include "pipeline/link/entry_reader.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

class Objects {
public:
    Objects(std::span<const LinkItem* const> items, const LinkSet& set, const ObjectStore& store,
            int threads) {
        std::vector<Digest> digests;
        for (const LinkItem* item : items) {
            const StoredEntry& stored = set.stored(*item);
            if (stored.original == nullptr &&
                places_.try_emplace(item->step, digests.size()).second) {
                digests.push_back(*stored.object);
            }
        }
        objects_.resize(digests.size());
        os::parallel_for(objects_.size(), threads,
                         [&](std::size_t index) { objects_[index] = store.get(digests[index]); });
    }

    const Buffer& of(const LinkItem& item) const { return objects_[places_.at(item.step)]; }

private:
    std::unordered_map<StepIndex, std::size_t> places_;
    std::vector<Buffer> objects_;
};

/// Equal checksums make it all but certain that the bytes are equal. This makes it certain.
formats::OwnedEntry share(const LinkItem& item, const LinkSet& set, const ObjectStore& store) {
    const LinkItem& holder = *set.stored(item).original;
    const Buffer own = store.get(*set.stored(item).object);
    const Buffer other = store.get(*set.stored(holder).object);
    const Entry original = entry_in(other, holder, set);
    if (!std::ranges::equal(entry_in(own, item, set).bytes, original.bytes)) {
        throw std::runtime_error(
            fmt::format("{} and {} have the same checksum by chance; change either slightly",
                        item.source, holder.source));
    }
    return formats::shared_entry(std::string(item.name), original);
}

}  // namespace

Buffer merge_objects(std::span<const LinkItem* const> items, const LinkSet& set,
                     const ObjectStore& store, int threads) {
    const Objects objects(items, set, store, threads);
    std::deque<formats::OwnedEntry> shared;
    std::vector<Entry> entries;
    for (const LinkItem* item : items) {
        entries.push_back(set.stored(*item).original != nullptr
                              ? shared.emplace_back(share(*item, set, store)).view()
                              : entry_in(objects.of(*item), *item, set));
    }
    return formats::write_pack(std::move(entries));
}

}  // namespace kiln::pipeline
