#include "kiln/verify.h"

#include <algorithm>

namespace kiln {
namespace {

const std::byte* end_of_index(const Pack& pack) {
    const auto& header = *reinterpret_cast<const layout::PackHeader*>(pack.bytes().data());
    const std::size_t records_size = pack.entry_count() * sizeof(layout::EntryRecord);
    return pack.bytes().data() + sizeof header + records_size + header.names_size;
}

}  // namespace

Error verify(const Pack& pack) {
    if (pack.entry_count() == 0) {
        return Error::kNone;
    }
    const auto is_zero = [](std::byte byte) { return byte == std::byte{0}; };
    const std::byte* padding = end_of_index(pack);
    for (std::size_t index = 0; index < pack.entry_count(); ++index) {
        const Entry entry = pack.entry(index);
        if (!std::all_of(padding, entry.bytes.data(), is_zero)) {
            return Error::kDamaged;
        }
        if (const Error error = verify(entry); error != Error::kNone) {
            return error;
        }
        padding = entry.bytes.data() + entry.bytes.size();
    }
    return Error::kNone;
}

}  // namespace kiln
