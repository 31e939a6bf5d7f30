// Verifies and reads a texture's small mips, and leaves its large ones untouched. A game can show
// those at once, and ask for a larger side when the texture comes close.
//
// Each function takes the mips whose sides are both at most `max_side`, or else the last mip. The
// view has the texture's full size and numbering, and its mips before `first_mip()` are empty. A
// texture of up to 64 KiB, or from Kiln 0.1, comes whole.
#pragma once

#include <cstdint>
#include <span>

#include "kiln/pack_files.h"
#include "kiln/texture.h"

namespace kiln {

/// Opens the small mips of an entry that is in memory or mapped. The view points into the entry.
/// The call passes on a search's error, and otherwise fails as `open_entry` does.
Result<Texture> open_small_mips(const Result<Entry>& entry, std::uint32_t max_side);

/// Returns the bytes that `read_small_mips` needs. The call reads the entry's last 2 KiB, and fails
/// as `read_small_mips` does.
Result<std::size_t> small_mips_size(const FileReader& reader, const FileEntry& entry,
                                    std::uint32_t max_side);

/// Reads the small mips into the caller's `memory`, which must start at a multiple of `kAlignment`
/// and outlive the view. The call fails as the reader and `open_entry` do, or with
/// `kBufferTooSmall`.
Result<Texture> read_small_mips(const FileReader& reader, const FileEntry& entry,
                                std::uint32_t max_side, std::span<std::byte> memory);

}  // namespace kiln
