#include "kiln/pack_set.h"

#include "kiln/checksum.h"
#include "kiln/layout/bounds.h"

namespace kiln {
namespace {

/// The earliest entry of that name that has those bytes, or shares them. A patch may have replaced
/// it since.
Result<Entry> first_with_bytes(std::span<const Pack> packs, Kind kind, layout::SharedEntry wanted) {
    for (const Pack& pack : packs) {
        const Result<Entry> found = pack.find(kind, wanted.id);
        const std::uint64_t sum =
            found->storage == Storage::kShared
                ? layout::read_record<layout::SharedEntry>(found->bytes)->checksum
                : found->checksum;
        if (found && found->storage != Storage::kRemoved && sum == wanted.checksum) {
            return found;
        }
    }
    return Error::kNotFound;
}

}  // namespace

Result<Entry> PackSet::find(Kind kind, std::uint64_t id) const {
    const Result<LayeredEntry> top = find_layer(kind, id, 0);
    return top ? Result(top->entry) : top.error();
}

Result<LayeredEntry> PackSet::find_layer(Kind kind, std::uint64_t id, std::size_t layer) const {
    bool is_replaced = false;
    for (std::size_t pack = packs_.size(); pack-- > 0;) {
        const Result<Entry> found = packs_[pack].find(kind, id);
        if (!found) {
            continue;
        }
        if (!is_replaced && found->storage != Storage::kRemoved && layer-- == 0) {
            const Result<Entry> entry = with_its_bytes(*found);
            return entry ? Result(LayeredEntry{*entry, pack}) : entry.error();
        }
        is_replaced = found->is_replacement;
    }
    return Error::kNotFound;
}

/// Where patches follow one another, the entry that is named may be shared in turn.
Result<Entry> PackSet::with_its_bytes(Entry entry) const {
    if (entry.storage != Storage::kShared) {
        return entry;
    }
    const auto shared = layout::read_record<layout::SharedEntry>(entry.bytes);
    if (!shared || checksum(entry.bytes) != entry.checksum) {
        return Error::kDamaged;
    }
    std::uint64_t id = shared->id;
    // Each hop leads to an earlier pack, but for the last.
    for (std::size_t hop = 0; hop <= packs_.size(); ++hop) {
        const Result<Entry> next = first_with_bytes(packs_, entry.kind, {id, shared->checksum});
        if (!next || next->storage != Storage::kShared) {
            entry.checksum = next->checksum;
            entry.bytes = next->bytes;
            entry.storage = next->storage;
            return next ? Result(entry) : next.error();
        }
        id = layout::read_record<layout::SharedEntry>(next->bytes)->id;
    }
    return Error::kDamaged;
}

}  // namespace kiln
