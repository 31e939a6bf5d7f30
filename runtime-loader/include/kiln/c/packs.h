// Opening a build, and finding its entries.
#pragma once

#include "kiln/c/basics.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The room for one pack. The generated header's `assets_kPackSlots` are enough.
typedef struct KilnPackSlot {
    uint64_t opaque[8];
} KilnPackSlot;

/// A view of one build, with its patches and expansions. Mounting one can raise the sizes.
typedef struct KilnPacks {
    size_t pack_count;  ///< Of those that the manifest lists.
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

/// The slots that a folder takes, or 0 if it holds no build. A patch takes one more.
size_t kiln_folder_slots_needed(const char* path);

/// `folder` must not be open. Paths are UTF-8. After an error there is nothing to close.
KilnError kiln_folder_open(KilnFolder* folder, const char* path, KilnPackSlot* slots,
                           size_t slot_count);
void kiln_folder_close(KilnFolder* folder);

/// These put more packs over those that are open, and change nothing if they fail.
KilnError kiln_folder_mount_patch(KilnFolder* folder, const char* file);
KilnError kiln_folder_mount_expansion(KilnFolder* folder, const char* path);

/// Whether another build has been published there. To reload, open a second folder with slots of
/// its own, and close this one when its views are no longer in use.
bool kiln_folder_is_outdated(const KilnFolder* folder, const char* path);

/// For a game that reads files itself: give the content of "kiln.manifest", and then add the
/// content of each `kiln_packs_file` in turn, with the same slots. The bytes must outlive the view.
KilnError kiln_packs_begin(KilnPacks* packs, KilnBytes manifest);
KilnText kiln_packs_file(const KilnPacks* packs, size_t index);
KilnError kiln_packs_add(KilnPacks* packs, KilnBytes file, KilnPackSlot* slots, size_t slot_count);

/// What an entry holds, such as `KILN_TEXTURE`; kiln/kind_table.h lists the constants.
typedef uint32_t KilnKind;
enum {
#define KILN_KIND(number, constant, c_constant, ...) c_constant = (number),
#include "kiln/kind_table.h"
#undef KILN_KIND
};

/// An asset that is not yet verified, or the reason why there is none. Each `kiln_…_open` takes one
/// and passes its error on. Opening reads the entry once, so keep the view.
typedef struct KilnEntry {
    KilnError error;
    KilnKind kind;
    KilnId id;
    KilnText name;
    uint64_t opaque[8];
} KilnEntry;

KilnEntry kiln_find(const KilnPacks* packs, KilnKind kind, KilnId id);

/// Asked for "sign" in German, this gives "sign@de" if there is one.
KilnEntry kiln_find_localized(const KilnPacks* packs, KilnId language, KilnKind kind, KilnId id);

/// Visits each entry that `kiln_find` gives.
void kiln_for_each(const KilnPacks* packs, void (*visit)(void* context, const KilnEntry* entry),
                   void* context);

/// The game's own zstd. It tells whether the frame gave exactly `size` bytes.
typedef bool (*KilnDecode)(void* context, KilnBytes frame, void* into, size_t size);

/// The memory that `kiln_unpack` needs, which is 0 for an entry that is not compressed.
size_t kiln_unpacked_size(KilnEntry entry);

/// Gives an entry whose bytes lie in `memory`. One that is not compressed comes back as it is.
KilnEntry kiln_unpack(KilnEntry entry, void* memory, size_t size, KilnDecode decode, void* context);

KilnError kiln_raw_open(KilnEntry entry, KilnBytes* bytes);

#ifdef __cplusplus
}
#endif
