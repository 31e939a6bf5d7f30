#pragma once

#include <span>
#include <string_view>

#include "kiln/manifest.h"
#include "kiln/pack_set.h"

namespace kiln {

/// Maps a whole file for reading, on POSIX systems and Windows. The path is UTF-8. The caller must
/// pass the bytes to `unmap_file`. The call fails with `kNotFound` or `kReadFailed`.
Result<Bytes> map_file(const char* path);

/// Releases a mapping that `map_file` returned. It does nothing for empty bytes.
void unmap_file(Bytes mapping);

/// Owns the memory maps of an output folder's packs. Views of them last until it is closed.
class MappedPacks {
public:
    /// Starts with nothing open. The caller owns `slots`, which must outlive this object and have
    /// room for each pack. The generated header's `kPackSlots` are enough.
    explicit MappedPacks(std::span<Pack> slots) : slots_(slots) {}

    /// Closes what is open.
    ~MappedPacks() { close(); }
    MappedPacks(const MappedPacks&) = delete;
    MappedPacks& operator=(const MappedPacks&) = delete;

    /// Returns the slots that a folder takes, for a game without the generated header. A patch
    /// takes one more. The call fails as `open` does.
    static Result<std::size_t> slots_needed(std::string_view folder);

    /// Closes what was open and maps one complete build, even while another is being published. It
    /// fails as `map_file` and `Pack::open` do, and with `kBufferTooSmall` for too few slots or a
    /// path of more than 4,095 bytes. Nothing is open after a failure.
    [[nodiscard]] Error open(std::string_view folder);

    /// Unmaps all the packs, after which no view of them may be used.
    void close();

    /// Maps a patch over the packs that are open. It fails as `open` does, and with `kOtherBuild`
    /// unless the patch is for what was mounted last. A failure changes nothing.
    [[nodiscard]] Error mount_patch(std::string_view file);

    /// Maps the output of another project over the packs that are open. It fails as `open` does,
    /// and a failure changes nothing.
    [[nodiscard]] Error mount_expansion(std::string_view folder);

    /// Returns whether another build has been published in the folder that `open` was given. It
    /// takes some microseconds, and is false if the folder cannot be read. To hot reload, open a
    /// second `MappedPacks`, and close this one when its views are no longer in use.
    bool is_outdated(std::string_view folder) const;

    /// Returns the game's own manifest, as its patches have left it. It lasts until `close`.
    const Manifest& manifest() const { return manifest_; }

    /// Returns all the packs that are mounted now. The set lasts until `close`.
    PackSet packs() const { return PackSet(slots_.first(mapped_count_)); }

    /// Returns the sizes for all that is mounted, which may be more than the generated header
    /// allows.
    BufferSizes buffer_sizes() const;

private:
    Error map_build(std::string_view folder, Bytes& manifest_file);
    Error map_packs(std::string_view folder, const Manifest& manifest);
    void unmap_packs_from(std::size_t first);

    std::span<Pack> slots_;
    std::size_t mapped_count_ = 0;
    Bytes manifest_file_;
    Manifest manifest_;
    std::uint64_t last_build_ = 0;  ///< The build that was mounted last,
    BufferSizes last_sizes_;        ///< and its sizes.
    BufferSizes earlier_sizes_;
};

}  // namespace kiln
