#include "kiln/compression.h"

#include "kiln/checksum.h"
#include "kiln/layout/bounds.h"

namespace kiln {

std::size_t unpacked_size(const Entry& entry) {
    const std::uint64_t size = layout::read_record<layout::ZstdHeader>(entry.bytes)->size;
    return entry.storage == Storage::kZstd && size <= UINT32_MAX ? static_cast<std::size_t>(size)
                                                                 : 0;
}

Result<Entry> unpack(const Entry& entry, std::span<std::byte> memory, const Decoder& decoder) {
    if (entry.storage != Storage::kZstd) {
        return entry;
    }
    const auto header = layout::read_record<layout::ZstdHeader>(entry.bytes);
    if (!header || checksum(entry.bytes) != entry.checksum) {
        return Error::kDamaged;
    }
    if (header->size > memory.size()) {
        return Error::kBufferTooSmall;
    }
    memory = memory.first(static_cast<std::size_t>(header->size));
    if (!decoder.decode(decoder.context, entry.bytes.subspan(sizeof *header), memory)) {
        return Error::kDamaged;
    }
    Entry plain = entry;
    plain.checksum = header->checksum;
    plain.bytes = memory;
    plain.storage = Storage::kPlain;
    return plain;
}

}  // namespace kiln
