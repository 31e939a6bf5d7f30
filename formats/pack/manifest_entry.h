#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "kiln/pack.h"

namespace kiln::formats {

struct ListedPack {
    std::string file;
    Pack pack;
};

/// The content of a manifest's file. Languages and buffer sizes are taken from the packs' string
/// tables, and `source_language` is listed first. `target` is recorded unless it is empty; see
/// build_target.h. Throws `FormatError` for a damaged table.
Buffer write_manifest(const std::vector<ListedPack>& packs, LanguageId source_language,
                      std::uint32_t flags = 0, std::string_view target = {});

}  // namespace kiln::formats
