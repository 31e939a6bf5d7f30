#include "kiln/pack.h"

#include <algorithm>
#include <cassert>

#include "kiln/checksum.h"
#include "kiln/layout/bounds.h"
#include "version.h"

namespace kiln {
namespace {

using layout::EntryRecord;
using layout::PackHeader;

bool comes_before(const EntryRecord& a, const EntryRecord& b) {
    return a.id != b.id ? a.id < b.id : a.kind < b.kind;
}

bool has_magic(Bytes bytes) {
    const auto& magic = layout::kPackMagic;
    return bytes.size() >= magic.size() &&
           std::memcmp(bytes.data(), magic.data(), magic.size()) == 0;
}

}  // namespace

Error check_entry(const Entry& entry, Kind kind, std::uint16_t version) {
    if (entry.kind != kind || entry.storage == Storage::kShared ||
        entry.storage == Storage::kRemoved) {
        return Error::kNotFound;
    }
    if (checksum(entry.bytes) != entry.checksum) {
        return Error::kDamaged;
    }
    if (entry.storage != Storage::kPlain) {
        return entry.storage == Storage::kZstd ? Error::kCompressed : Error::kTooNew;
    }
    return check_entry_version(entry.version, version);
}

Result<Pack> Pack::open(Bytes bytes) {
    if (!has_magic(bytes)) {
        return Error::kNotAPack;
    }
    const Result<PackHeader> header = layout::read_record<PackHeader>(bytes);
    if (!header) {
        return header.error();
    }
    if (const Error error = check_version(header->version, layout::kPackVersion);
        error != Error::kNone) {
        return error;
    }
    const layout::Array<EntryRecord> records{sizeof(PackHeader), header->entry_count};
    const std::uint64_t names_start =
        records.offset + sizeof(EntryRecord) * std::uint64_t{records.count};
    if (header->size != bytes.size() || names_start + header->names_size > bytes.size()) {
        return Error::kDamaged;
    }
    const Bytes index = bytes.first(static_cast<std::size_t>(names_start + header->names_size));
    if (checksum(index.subspan(layout::kPackChecksumStart)) != header->checksum) {
        return Error::kDamaged;
    }

    Pack pack;
    pack.bytes_ = bytes;
    pack.records_ = view(bytes, records);
    pack.names_ = layout::view_text(index.last(header->names_size), {0, header->names_size});
    pack.index_checksum_ = header->checksum;
    return pack.index_is_valid(index.size()) ? Result(pack) : Error::kDamaged;
}

/// Entries follow the index and one another in order, with only alignment between them.
bool Pack::index_is_valid(std::size_t index_end) const {
    std::size_t end = index_end;
    const EntryRecord* previous = nullptr;
    for (const EntryRecord& record : records_) {
        const bool in_order = previous == nullptr || comes_before(*previous, record);
        const bool in_place = record.offset == align_up(end);
        const bool in_bounds = record.offset + record.size <= bytes_.size();
        if (!in_order || !in_place || !in_bounds || !fits(record.name, names_.size())) {
            return false;
        }
        end = align_up(end) + record.size;
        previous = &record;
    }
    return end == bytes_.size();
}

Entry Pack::entry(std::size_t index) const {
    assert(index < records_.size());
    const EntryRecord& record = records_[index];
    return {.id = record.id,
            .kind = record.kind,
            .version = record.version,
            .checksum = record.checksum,
            .name = {names_.data() + record.name.offset, record.name.count},
            .bytes = bytes_.subspan(static_cast<std::size_t>(record.offset), record.size),
            .storage = static_cast<Storage>(record.storage & ~layout::kIsReplacement),
            .is_replacement = (record.storage & layout::kIsReplacement) != 0};
}

Result<Entry> Pack::find(Kind kind, std::uint64_t id) const {
    // A folder's packs hold separate ranges of ids, so this spares most of them the search.
    if (records_.empty() || id < records_.front().id || id > records_.back().id) {
        return Error::kNotFound;
    }
    EntryRecord wanted;
    wanted.id = id;
    wanted.kind = kind;
    const auto found = std::lower_bound(records_.begin(), records_.end(), wanted, comes_before);
    if (found == records_.end() || comes_before(wanted, *found)) {
        return Error::kNotFound;
    }
    return entry(static_cast<std::size_t>(found - records_.begin()));
}

}  // namespace kiln
