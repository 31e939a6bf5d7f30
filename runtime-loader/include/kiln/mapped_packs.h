#pragma once

#include <span>
#include <string_view>

#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln {

/// Maps a whole file for reading. The path is UTF-8. For POSIX systems and Windows.
Result<Bytes> map_file(const char* path);
void unmap_file(Bytes mapping);

/// The packs of an output folder, mapped into memory. Views of them last until it is closed.
class MappedPacks {
public:
    /// `slots` is the caller's room for the packs; the generated header has `kPackSlots`.
    explicit MappedPacks(std::span<Pack> slots) : slots_(slots) {}
    ~MappedPacks() { close(); }
    MappedPacks(const MappedPacks&) = delete;
    MappedPacks& operator=(const MappedPacks&) = delete;

    /// Closes what was open, and maps one whole build, even while another is being published.
    /// `kBufferTooSmall` means too few slots, or a path of more than 4,095 bytes.
    [[nodiscard]] Error open(std::string_view folder);
    void close();

    const Manifest& manifest() const { return manifest_; }
    PackSet packs() const { return PackSet(slots_.first(mapped_count_)); }

private:
    Error map_manifest(std::string_view folder);
    Error map_packs(std::string_view folder);

    std::span<Pack> slots_;
    std::size_t mapped_count_ = 0;
    Bytes manifest_file_;
    Manifest manifest_;
};

}  // namespace kiln
