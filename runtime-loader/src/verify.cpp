#include "kiln/verify.h"

#include <algorithm>

namespace kiln {

Error verify(const Pack& pack) {
    if (pack.entry_count() == 0) {
        return Error::kNone;
    }
    const auto is_zero = [](std::byte byte) { return byte == std::byte{0}; };
    const std::size_t index_size = *layout::Index::size_of(pack.bytes());
    const std::byte* padding = pack.bytes().data() + index_size;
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
