#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "kiln/bytes.h"
#include "kiln/id.h"
#include "kiln/layout/pack.h"
#include "kiln/result.h"

namespace kiln {

/// One asset in a pack, within bounds but not yet verified.
struct Entry {
    std::uint64_t id = 0;
    Kind kind{};
    std::uint16_t version = 0;
    std::uint64_t checksum = 0;
    std::string_view name;
    Bytes bytes;
    Storage storage = Storage::kPlain;
    bool is_replacement = false;
};

/// Checks that the entry is of this kind and version, and matches its checksum. One that is
/// compressed gives `kCompressed`; see kiln/compression.h.
[[nodiscard]] Error check_entry(const Entry& entry, Kind kind, std::uint16_t version);

/// Verifies an entry and gives its typed view. This reads each of the entry's bytes once, so keep
/// the view instead of asking for it every frame.
template <class View>
Result<View> open_entry(const Entry& entry) {
    const Error error = check_entry(entry, View::kKind, View::kVersion);
    return error == Error::kNone ? View::open(entry.bytes) : Result<View>(error);
}

/// The same for what a search gave, whose error it passes on.
template <class View>
Result<View> open_entry(const Result<Entry>& found) {
    return found ? open_entry<View>(*found) : Result<View>(found.error());
}

/// A view of one pack. The caller owns the bytes, which must outlive it and all that it gives.
/// Packs and views never change, so any number of threads may use them.
class Pack {
public:
    /// Verifies the header and the index. `bytes` must start at a multiple of `kAlignment`.
    static Result<Pack> open(Bytes bytes);

    Bytes bytes() const { return bytes_; }
    std::uint64_t index_checksum() const { return index_checksum_; }
    std::size_t entry_count() const { return records_.size(); }
    Entry entry(std::size_t index) const;

    /// As it is stored. Only a `PackSet` follows a shared entry, which may lie in another pack.
    Result<Entry> find(Kind kind, std::uint64_t id) const;

    template <class View>
    Result<View> get(Id<View> id) const {
        return open_entry<View>(find(View::kKind, id.value));
    }

private:
    bool index_is_sound(std::size_t index_end) const;

    Bytes bytes_;
    std::span<const layout::EntryRecord> records_;
    std::string_view names_;
    std::uint64_t index_checksum_ = 0;
};

}  // namespace kiln
