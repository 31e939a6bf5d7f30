#include "formats/pack/storage.h"

#include <zstd_errors.h>

#include <algorithm>
#include <memory>

#include "kiln/checksum.h"
#include "kiln/zstd_decoder.h"

namespace kiln::formats {
namespace {

/// Higher levels take several times as long, for a few percent.
constexpr int kLevel = 12;

constexpr std::uint64_t kSmallestShared = 64;

/// A zstd block takes at least 4 bytes to give its most, 128 KiB.
constexpr std::uint64_t kHighestRatio = ZSTD_BLOCKSIZE_MAX / 4;

}  // namespace

void compress(OwnedEntry& entry) {
    Buffer packed;
    append_value(packed, layout::ZstdHeader{checksum(entry.bytes), entry.bytes.size()});
    const std::size_t start = packed.size();
    packed.resize(std::max(entry.bytes.size(), start));
    const std::size_t size = ZSTD_compress(packed.data() + start, packed.size() - start,
                                           entry.bytes.data(), entry.bytes.size(), kLevel);
    if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) {
        throw std::bad_alloc();
    }
    if (ZSTD_isError(size) == 0) {
        packed.resize(start + size);
        entry.bytes = std::move(packed);
        entry.storage = Storage::kZstd;
    }
}

bool has_possible_size(const Entry& entry) {
    if (entry.storage != Storage::kZstd) {
        return true;
    }
    const Bytes frame =
        entry.bytes.subspan(std::min(entry.bytes.size(), sizeof(layout::ZstdHeader)));
    const std::uint64_t size = unpacked_size(entry);
    return size == ZSTD_getFrameContentSize(frame.data(), frame.size()) &&
           size <= frame.size() * kHighestRatio;
}

Result<Entry> unpack(const Entry& entry, Buffer& memory) {
    if (entry.storage != Storage::kZstd) {
        return entry;
    }
    // A damaged size must not be allocated.
    if (checksum(entry.bytes) != entry.checksum || !has_possible_size(entry)) {
        return Error::kDamaged;
    }
    memory.resize(unpacked_size(entry));
    return kiln::unpack(entry, memory, std::make_unique<ZstdDecoder>()->decoder());
}

bool may_be_shared(Kind kind, std::uint64_t size) {
    return size >= kSmallestShared && kind != Kind::kStrings && kind != Kind::kAtlas &&
           kind != Kind::kLabels && kind != Kind::kTable;
}

OwnedEntry shared_entry(std::string name, const Entry& original) {
    Buffer bytes;
    append_value(bytes, layout::SharedEntry{original.id, original.checksum});
    return {original.kind, original.version, std::move(name), std::move(bytes), Storage::kShared};
}

void for_each_with_own_bytes(PackSet packs, const std::function<void(const Entry&)>& visit) {
    for (const Pack& pack : packs.packs()) {
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            const Entry entry = pack.entry(index);
            if (entry.storage != Storage::kShared && entry.storage != Storage::kRemoved) {
                visit(entry);
            }
        }
    }
}

}  // namespace kiln::formats
