#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kiln/kind.h"
#include "kiln/layout/array.h"

namespace kiln {

/// What an entry's bytes are.
enum class Storage : std::uint8_t {
    kPlain,
    kZstd,     ///< A `ZstdHeader`, and then one frame.
    kShared,   ///< A `SharedEntry`.
    kRemoved,  ///< None: a patch takes the asset away.
};

namespace layout {

/// Set beside an entry's `Storage` if a patch has it in place of an earlier pack's.
inline constexpr std::uint8_t kIsReplacement = 0x80;

/// The checksum and the size of the plain bytes.
struct ZstdHeader {
    std::uint64_t checksum = 0;
    std::uint64_t size = 0;
};

/// Names another entry of the same kind and build, which has the same bytes.
struct SharedEntry {
    std::uint64_t id = 0;
    std::uint64_t checksum = 0;
};

inline constexpr std::array<char, 4> kPackMagic{'K', 'P', 'A', 'K'};
inline constexpr std::uint32_t kPackVersion = 1;

/// The index follows this: the entry records, sorted by id and kind, and then their names.
///
/// The container does not grow. A new fact about an entry goes into that entry's header, one about
/// a build into the manifest's, and one about a pack into an entry of a new kind.
struct PackHeader {
    std::array<char, 4> magic = kPackMagic;
    std::uint32_t version = kPackVersion;
    std::uint64_t checksum = 0;  ///< It covers the rest of this header, and the index.
    std::uint64_t size = 0;      ///< The size of the whole pack.
    std::uint32_t entry_count = 0;
    std::uint32_t names_size = 0;
};

inline constexpr std::size_t kPackChecksumStart = offsetof(PackHeader, size);

struct EntryRecord {
    std::uint64_t id = 0;
    std::uint64_t offset = 0;  ///< From the start of the pack.
    std::uint64_t checksum = 0;
    std::uint32_t size = 0;
    Kind kind{};
    /// The version of this kind's layout, perhaps with `kHasSizedHeader`.
    std::uint8_t version = 0;
    std::uint8_t storage = 0;
    Text name;  ///< From the start of the names.
};

static_assert(sizeof(PackHeader) == 32 && sizeof(EntryRecord) == 40);

}  // namespace layout
}  // namespace kiln
