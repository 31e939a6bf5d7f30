#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "kiln/pack_set.h"

namespace kiln::formats {

/// An entry as `PackSet::find` gives it, and the bytes that it takes in its own pack.
struct IndexedEntry {
    Entry entry;
    std::size_t stored_size = 0;
};

/// One index over all the entries of a `PackSet`, at 16 bytes an entry. The loader allocates
/// nothing, and so asks each pack in turn. A tool that did that for every entry would take time in
/// proportion to entries times packs.
class PackIndex {
public:
    /// Indexes up to 65,536 packs, which must outlive this object.
    explicit PackIndex(PackSet packs);

    /// Returns what `PackSet::find` would, over the first `pack_count` packs.
    Result<Entry> find(Kind kind, std::uint64_t id, std::size_t pack_count = SIZE_MAX) const;

    /// Calls `visit` with each entry that `find` would return, pack by pack.
    void for_each(const std::function<void(const IndexedEntry&)>& visit) const;

    /// Calls `visit` with those entries too, and each time with what `other.find` would return for
    /// the same name. One pass over both indexes takes the place of all those searches.
    void for_each_beside(
        const PackIndex& other,
        const std::function<void(const Entry&, const Result<Entry>&)>& visit) const;

private:
    struct Place {
        std::uint64_t id = 0;
        Kind kind{};
        std::uint16_t pack = 0;
        std::uint32_t entry = 0;

        friend auto operator<=>(const Place&, const Place&) = default;
    };
    using Places = std::span<const Place>;

    static bool have_one_name(const Place& a, const Place& b) {
        return a.id == b.id && a.kind == b.kind;
    }

    void for_each_top(const std::function<void(const Place&, const Entry&)>& visit) const;
    Entry entry_at(const Place& place) const { return packs_[place.pack].entry(place.entry); }
    Places places_of(Kind kind, std::uint64_t id, std::size_t pack_count) const;
    std::vector<Pack> packs_involved(const Place& top, std::size_t pack_count) const;
    Result<Entry> resolve(const Place& top, std::size_t pack_count) const;

    std::span<const Pack> packs_;
    std::vector<Place> places_;  ///< Sorted.

    /// For each entry of each pack, whether a later pack has the same name.
    std::vector<std::vector<bool>> is_hidden_;
};

}  // namespace kiln::formats
