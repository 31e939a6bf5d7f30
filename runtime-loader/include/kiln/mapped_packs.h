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

    /// The slots that this folder takes, for a game without that header. A patch takes one more.
    static Result<std::size_t> slots_needed(std::string_view folder);

    /// Closes what was open, and maps one whole build, even while another is being published.
    /// `kBufferTooSmall` means too few slots, or a path of more than 4,095 bytes.
    [[nodiscard]] Error open(std::string_view folder);
    void close();

    /// These put more packs over those that are open, and change nothing if they fail. A patch
    /// follows the build that it is for, or gives `kOtherBuild`; an expansion is the output of
    /// another project.
    [[nodiscard]] Error mount_patch(std::string_view file);
    [[nodiscard]] Error mount_expansion(std::string_view folder);

    /// Whether another build has been published in the folder that `open` was given. It takes some
    /// microseconds. To move on, open a second `MappedPacks`, and close this one when its views are
    /// no longer in use.
    bool is_outdated(std::string_view folder) const;

    /// The game's own, as its patches have left it.
    const Manifest& manifest() const { return manifest_; }
    PackSet packs() const { return PackSet(slots_.first(mapped_count_)); }

    /// For all that is mounted, which may be more than the generated header allows for.
    BufferSizes buffer_sizes() const;

private:
    Error map_build(std::string_view folder, Bytes& manifest_file);
    Error map_packs(std::string_view folder, const Manifest& manifest);
    void unmap_packs_from(std::size_t first);

    std::span<Pack> slots_;
    std::size_t mapped_count_ = 0;
    Bytes manifest_file_;
    Manifest manifest_;
    std::uint64_t last_build_ = 0;  ///< Of what was mounted last.
    BufferSizes last_sizes_;        ///< Likewise.
    BufferSizes earlier_sizes_;
};

}  // namespace kiln
