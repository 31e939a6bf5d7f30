#pragma once

#include <span>

#include "kiln/pack.h"

namespace kiln {

/// Several packs searched as one. The caller owns the array. Where two packs hold the same name,
/// the later pack wins.
class PackSet {
public:
    PackSet() = default;
    explicit PackSet(std::span<const Pack> packs) : packs_(packs) {}

    std::span<const Pack> packs() const { return packs_; }

    Result<Entry> find(Kind kind, std::uint64_t id) const;

    /// Finds an asset and verifies it, as `open_entry` does.
    template <class View>
    Result<View> get(Id<View> id) const {
        const Result<Entry> found = find(View::kKind, id.value);
        return found ? open_entry<View>(*found) : Result<View>(found.error());
    }

private:
    std::span<const Pack> packs_;
};

}  // namespace kiln
