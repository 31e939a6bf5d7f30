#include "formats/pack/storage.h"

#include <zstd_errors.h>

#include <memory>

#include "kiln/checksum.h"
#include "kiln/zstd_decoder.h"

namespace kiln::formats {
namespace {

/// Higher levels take several times as long, for a few percent.
constexpr int kLevel = 12;

constexpr std::uint64_t kSmallestShared = 64;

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

Result<Entry> unpack(const Entry& entry, Buffer& memory) {
    if (entry.storage != Storage::kZstd) {
        return entry;
    }
    // A damaged size must not be allocated.
    memory.resize(checksum(entry.bytes) == entry.checksum ? unpacked_size(entry) : 0);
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

}  // namespace kiln::formats
