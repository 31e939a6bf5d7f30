#include "pipeline/link/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <unordered_map>

#include "formats/pack/storage.h"
#include "pipeline/os/parallel.h"

namespace kiln::pipeline {
namespace {

class Objects {
public:
    Objects(std::span<const LinkItem* const> items, const ObjectStore& store, int threads) {
        std::vector<Digest> digests;
        for (const LinkItem* item : items) {
            if (item->original == nullptr &&
                places_.try_emplace(*item->object, digests.size()).second) {
                digests.push_back(*item->object);
            }
        }
        objects_.resize(digests.size());
        os::parallel_for(objects_.size(), threads,
                         [&](std::size_t index) { objects_[index] = store.get(digests[index]); });
    }

    const Buffer& of(const LinkItem& item) const { return objects_[places_.at(*item.object)]; }

private:
    std::unordered_map<Digest, std::size_t, DigestHash> places_;
    std::vector<Buffer> objects_;
};

Entry entry_in(const Buffer& object, const LinkItem& item) {
    const Result<Entry> entry = Pack::open(object)->find(item.output->kind, item.id);
    if (!entry || entry->checksum != item.output->checksum) {
        throw StoreDamaged();
    }
    return *entry;
}

/// Equal checksums make it all but certain that the bytes are equal. This makes it certain.
formats::OwnedEntry share(const LinkItem& item, const ObjectStore& store) {
    const Buffer own = store.get(*item.object);
    const Buffer other = store.get(*item.original->object);
    const Entry original = entry_in(other, *item.original);
    if (!std::ranges::equal(entry_in(own, item).bytes, original.bytes)) {
        throw std::runtime_error(
            fmt::format("{} and {} have the same checksum by chance; change either slightly",
                        item.source, item.original->source));
    }
    return formats::shared_entry(item.output->name, original);
}

}  // namespace

Buffer merge_objects(std::span<const LinkItem* const> items, const ObjectStore& store,
                     int threads) {
    const Objects objects(items, store, threads);
    std::deque<formats::OwnedEntry> shared;
    std::vector<Entry> entries;
    for (const LinkItem* item : items) {
        entries.push_back(item->original != nullptr
                              ? shared.emplace_back(share(*item, store)).view()
                              : entry_in(objects.of(*item), *item));
    }
    return formats::write_pack(std::move(entries));
}

}  // namespace kiln::pipeline
