#pragma once

#include <span>

#include "kiln/pack.h"

namespace kiln {

/// An entry, and the index of the pack that has its name.
struct LayeredEntry {
    Entry entry;
    std::size_t pack = 0;
};

/// Several packs searched as one. The caller owns the array. Where two packs hold the same name,
/// the later pack wins.
class PackSet {
public:
    PackSet() = default;
    explicit PackSet(std::span<const Pack> packs) : packs_(packs) {}

    std::span<const Pack> packs() const { return packs_; }

    /// A shared entry comes with the bytes that it shares, and a removed one is `kNotFound`.
    Result<Entry> find(Kind kind, std::uint64_t id) const;

    /// An expansion's entry lies over the game's, where a patch's takes its place. Layer 0 is the
    /// topmost.
    Result<LayeredEntry> find_layer(Kind kind, std::uint64_t id, std::size_t layer) const;

    /// Finds an asset and verifies it, as `open_entry` does.
    template <class View>
    Result<View> get(Id<View> id) const {
        return open_entry<View>(find(View::kKind, id.value));
    }

    /// Visits each entry that `find` gives.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t pack = 0; pack < packs_.size(); ++pack) {
            for (std::size_t index = 0; index < packs_[pack].entry_count(); ++index) {
                const Entry own = packs_[pack].entry(index);
                const Result<LayeredEntry> top = find_layer(own.kind, own.id, 0);
                if (top && top->pack == pack) {
                    visit(top->entry);
                }
            }
        }
    }

private:
    Result<Entry> with_its_bytes(Entry entry) const;

    std::span<const Pack> packs_;
};

}  // namespace kiln
