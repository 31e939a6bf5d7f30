// Opening a build, and finding its entries.
#pragma once

#include "kiln/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Storage for one open pack. The generated header's `assets_kPackSlots` are enough.
typedef struct KilnPackSlot {
    uint64_t opaque[8];
} KilnPackSlot;

/// A view of one build, with its patches and expansions. Mounting one can raise the sizes.
typedef struct KilnPacks {
    size_t pack_count;  ///< The packs that the manifest lists.
    size_t language_count;
    size_t language_buffer_size;         ///< Holds any one language.
    size_t format_buffer_size;           ///< Holds the longest formatted string.
    size_t glyph_buffer_size;            ///< Holds the glyphs of the longest boxed string.
    uint32_t atlas_width, atlas_height;  ///< Hold any language's atlas.
    uint64_t opaque[24];
} KilnPacks;

/// An output folder, mapped into memory. For POSIX systems and Windows. Do not copy it.
typedef struct KilnFolder {
    KilnPacks packs;
    uint64_t opaque[40];
} KilnFolder;

/// Returns the slots that a folder takes, or 0 if it holds no build. A patch takes one more.
size_t kiln_folder_slots_needed(const char* path);

/// Maps a build into `folder`, which must not be open. Paths are UTF-8. The caller owns the slots,
/// which must last until `kiln_folder_close`. The call fails with `KILN_BUFFER_TOO_SMALL` for too
/// few slots, or if a file is missing, unreadable, damaged or too new. There is then nothing to
/// close.
KilnError kiln_folder_open(KilnFolder* folder, const char* path, KilnPackSlot* slots,
                           size_t slot_count);

/// Unmaps the packs, after which no view of them may be used.
void kiln_folder_close(KilnFolder* folder);

/// Maps a patch over the packs that are open. It fails as `kiln_folder_open` does, and with
/// `KILN_OTHER_BUILD` unless the patch is for what was mounted last. A failure changes nothing.
KilnError kiln_folder_mount_patch(KilnFolder* folder, const char* file);

/// Maps the output of another project over the packs that are open. It fails as `kiln_folder_open`
/// does, and a failure changes nothing.
KilnError kiln_folder_mount_expansion(KilnFolder* folder, const char* path);

/// Returns whether another build has been published at `path`. To hot reload, open a second folder
/// with slots of its own, and close this one when its views are no longer in use.
bool kiln_folder_is_outdated(const KilnFolder* folder, const char* path);

/// Starts a build for a game that reads files itself, given the content of "kiln.manifest". The
/// caller owns the bytes, which must outlive `packs`. The call fails if they are not a manifest, or
/// are misaligned, damaged or too new.
KilnError kiln_packs_begin(KilnPacks* packs, KilnBytes manifest);

/// Returns the name of a file that the manifest lists, in the manifest's memory. It is empty for an
/// index out of range.
KilnText kiln_packs_file(const KilnPacks* packs, size_t index);

/// Adds the content of the next `kiln_packs_file`. Pass the same slots each time; they and the
/// bytes must outlive `packs`. The call fails with `KILN_BUFFER_TOO_SMALL` for too few slots, with
/// `KILN_NOT_FOUND` once all files are added, or if the bytes are not that pack.
KilnError kiln_packs_add(KilnPacks* packs, KilnBytes file, KilnPackSlot* slots, size_t slot_count);

/// What an entry holds, such as `KILN_TEXTURE`; kiln/kind_table.h lists the constants.
typedef uint32_t KilnKind;
enum {
// NOLINTNEXTLINE(readability-identifier-naming): the table lies outside this folder of C headers.
#define KILN_KIND(number, constant, c_constant, ...) c_constant = (number),
#include "kiln/kind_table.h"
#undef KILN_KIND
};

/// An asset that is not yet verified, or the reason why there is none. It points into the pack.
///
/// Each `kiln_…_open` takes one and passes its error on. Opening also fails with `KILN_NOT_FOUND`
/// for another kind, `KILN_DAMAGED`, `KILN_TOO_NEW` or `KILN_COMPRESSED`, and the view is then
/// empty. Opening reads the entry once, so keep the view.
typedef struct KilnEntry {
    KilnError error;
    KilnKind kind;
    KilnId id;
    KilnText name;
    uint64_t opaque[8];
} KilnEntry;

/// Returns the topmost entry of this kind and id. Its error is `KILN_NOT_FOUND` if there is none.
KilnEntry kiln_find(const KilnPacks* packs, KilnKind kind, KilnId id);

/// Finds an entry as a language sees it: for "sign" in German, it returns "sign@de" if there is
/// one. It fails as `kiln_find` does.
KilnEntry kiln_find_localized(const KilnPacks* packs, KilnId language, KilnKind kind, KilnId id);

/// Calls `visit` with each entry that `kiln_find` would return. The pointer lasts for that call.
void kiln_for_each(const KilnPacks* packs, void (*visit)(void* context, const KilnEntry* entry),
                   void* context);

/// The game's own zstd. It decompresses a frame, and returns whether that gave exactly `size`
/// bytes.
typedef bool (*KilnDecode)(void* context, KilnBytes frame, void* into, size_t size);

/// Returns the size of the memory that `kiln_unpack` needs, or 0 for an entry that is not
/// compressed.
size_t kiln_unpacked_size(KilnEntry entry);

/// Decompresses an entry into the caller's `memory`, which must be aligned to `KILN_ALIGNMENT` and
/// outlive the view. An entry that is not compressed is returned as it is. The result's error may
/// be `KILN_BUFFER_TOO_SMALL` or `KILN_DAMAGED`.
KilnEntry kiln_unpack(KilnEntry entry, void* memory, size_t size, KilnDecode decode, void* context);

/// Verifies an entry and points `bytes` into the pack. It fails as `KilnEntry` describes.
KilnError kiln_raw_open(KilnEntry entry, KilnBytes* bytes);

#ifdef __cplusplus
}
#endif
