#include "pipeline/link/merge.h"

#include <unordered_map>

#include "formats/pack/pack_writer.h"
#include "pipeline/core/os/parallel.h"

namespace kiln::pipeline {

Buffer merge_objects(std::span<const LinkItem* const> items, const ObjectStore& store,
                     int threads) {
    std::unordered_map<Digest, std::size_t, DigestHash> places;
    std::vector<Digest> digests;
    for (const LinkItem* item : items) {
        if (places.try_emplace(*item->object, digests.size()).second) {
            digests.push_back(*item->object);
        }
    }
    std::vector<Buffer> objects(digests.size());
    os::parallel_for(objects.size(), threads,
                     [&](std::size_t index) { objects[index] = store.get(digests[index]); });

    std::vector<Entry> entries;
    for (const LinkItem* item : items) {
        const Result<Pack> object = Pack::open(objects[places[*item->object]]);
        const Result<Entry> entry = object->find(item->output->kind, item->id);
        if (!entry) {
            throw StoreDamaged();
        }
        entries.push_back(*entry);
    }
    return formats::write_pack(std::move(entries));
}

}  // namespace kiln::pipeline
