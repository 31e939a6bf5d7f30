#include "kiln/verify.h"

#include <algorithm>

#include "kiln/atlas.h"
#include "kiln/checksum.h"
#include "kiln/clip.h"
#include "kiln/label_list.h"
#include "kiln/manifest.h"
#include "kiln/raw.h"
#include "kiln/scene.h"
#include "kiln/sound.h"
#include "kiln/sprite.h"
#include "kiln/string_table.h"
#include "kiln/table.h"
#include "kiln/terrain.h"
#include "kiln/texture.h"
#include "kiln/tile_map.h"

namespace kiln {
namespace {

Error verify_strings(const Entry& entry) {
    const Result<StringTable> table = open_entry<StringTable>(entry);
    return table ? table->verify() : table.error();
}

const std::byte* end_of_index(const Pack& pack) {
    const auto& header = *reinterpret_cast<const layout::PackHeader*>(pack.bytes().data());
    const std::size_t records_size = pack.entry_count() * sizeof(layout::EntryRecord);
    return pack.bytes().data() + sizeof header + records_size + header.names_size;
}

}  // namespace

Error verify(const Entry& entry) {
    if (entry.storage > Storage::kPlain && entry.storage <= Storage::kRemoved) {
        return checksum(entry.bytes) == entry.checksum ? Error::kNone : Error::kDamaged;
    }
    switch (entry.kind) {
        case Kind::kManifest: return open_entry<Manifest>(entry).error();
        case Kind::kTexture: return open_entry<Texture>(entry).error();
        case Kind::kScene: return open_entry<Scene>(entry).error();
        case Kind::kClip: return open_entry<Clip>(entry).error();
        case Kind::kStrings: return verify_strings(entry);
        case Kind::kLabels: return open_entry<LabelList>(entry).error();
        case Kind::kAtlas: return open_entry<Atlas>(entry).error();
        case Kind::kSprite: return open_entry<Sprite>(entry).error();
        case Kind::kMap: return open_entry<TileMap>(entry).error();
        case Kind::kTerrain: return open_entry<Terrain>(entry).error();
        case Kind::kTable: return open_entry<Table>(entry).error();
        case Kind::kSound: return open_entry<Sound>(entry).error();
        case Kind::kRaw: return open_entry<Raw>(entry).error();
        case Kind::kIntermediate: return check_entry(entry, entry.kind, entry.version);
    }
    return Error::kTooNew;
}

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
