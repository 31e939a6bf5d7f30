#include <fmt/core.h>

#include "formats/bc/decode.h"
#include "formats/dds/dds.h"
#include "formats/png/png.h"
#include "pipeline/core/usage_error.h"
#include "tools/kiln-extract/extract.h"

namespace kiln::tools {

using pipeline::UsageError;

Buffer extract_png(const BuiltPacks& packs, const Extraction& extraction) {
    const auto texture = packs.get<Texture>(extraction.name);
    const Mip mip = texture.mip(extraction.mip);
    if (mip.bytes.empty()) {
        throw UsageError(
            fmt::format("the last mip of {} is {}", extraction.name, texture.mip_count() - 1));
    }
    return formats::write_png(formats::decode_pixels(mip, texture.format()));
}

Buffer extract_dds(const BuiltPacks& packs, const Extraction& extraction) {
    if (extraction.mip != 0) {
        throw UsageError("a .dds holds every mip; --mip is for a .png");
    }
    return formats::write_dds(packs.get<Texture>(extraction.name));
}

}  // namespace kiln::tools
