#include "formats/pack/build_target.h"

#include <set>

#include "formats/bytes/format_error.h"
#include "formats/pack/storage.h"
#include "kiln/layout/header.h"
#include "kiln/layout/texture.h"
#include "kiln/raw.h"

namespace kiln::formats {
namespace {

constexpr std::string_view kTargetEntry = "kiln.target";

enum class BlockFamily { kBc, kAstc };

std::set<BlockFamily> block_families(PackSet packs) {
    std::set<BlockFamily> families;
    Buffer memory;
    for_each_with_own_bytes(packs, [&](const Entry& entry) {
        if (entry.kind != Kind::kTexture) {
            return;
        }
        const PixelFormat format =
            layout::read_header<layout::TextureHeader>(unpack(entry, memory)->bytes)->format;
        if (block_shape(format).side > 1) {
            families.insert(is_astc(format) ? BlockFamily::kAstc : BlockFamily::kBc);
        }
    });
    return families;
}

}  // namespace

OwnedEntry target_entry(std::string_view target) {
    return {Kind::kRaw, Raw::kVersion, std::string(kTargetEntry), to_buffer(target)};
}

std::string_view recorded_target(const Pack& manifest_file) {
    const Result<Raw> target = manifest_file.get(Id<Raw>(kTargetEntry));
    if (!target && target.error() != Error::kNotFound) {
        throw FormatError(describe(target.error()));
    }
    return text_of(target->bytes);
}

bool are_for_different_gpus(PackSet a, PackSet b) {
    const std::set<BlockFamily> of_a = block_families(a);
    const std::set<BlockFamily> of_b = block_families(b);
    return of_a.size() == 1 && of_b.size() == 1 && of_a != of_b;
}

}  // namespace kiln::formats
