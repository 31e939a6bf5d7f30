// What the tests of damaged entries share.
#pragma once

#include <random>

#include "kiln/checksum.h"
#include "tests/runtime-loader/sample_packs.h"

namespace kiln::testing {

/// These read every byte, so that the sanitizers see a view that is out of bounds.
inline void read_every_byte(Bytes bytes) { checksum(bytes); }
inline void read_every_byte(std::string_view text) { checksum(bytes_of(text)); }

/// Returns an entry that is damaged, and sometimes cut short, but still matches its checksum. Its
/// bytes lie in `room`, which is exactly as large as they are.
inline Entry damaged_copy(Entry entry, Buffer& room, std::mt19937& random) {
    const std::size_t size = random() % 8 == 0 ? random() % entry.bytes.size() : entry.bytes.size();
    room = Buffer(entry.bytes.data(), entry.bytes.data() + size);
    scramble(room, random);
    entry.bytes = room;
    entry.checksum = checksum(room);
    return entry;
}

}  // namespace kiln::testing
