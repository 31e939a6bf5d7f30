#pragma once

#include <cstddef>
#include <cstdint>

#include "kiln/layout/array.h"

namespace kiln::layout {

struct PackRecord {
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;  ///< The checksum in that pack's header.
    Text file;
};

/// Where a language's table lies, so that it can be read without opening its pack.
struct LanguageRecord {
    std::uint64_t offset = 0;
    std::uint64_t checksum = 0;
    std::uint32_t size = 0;
    std::uint32_t pack = 0;
    Text tag;
    std::uint32_t version = 0;
    std::uint32_t reserved = 0;
};

/// A patch's manifest gives this pack for a language that the patch leaves as it was.
inline constexpr std::uint32_t kNoPack = 0xffffffff;

/// This flag marks a build that was published in spite of errors.
inline constexpr std::uint32_t kHasErrors = 1;

/// A patch copies the new build's header, and writes the arrays anew.
struct ManifestHeader {
    static constexpr std::size_t kBareSize = 56;

    std::uint64_t build = 0;       ///< A checksum of its packs' checksums.
    std::uint64_t base_build = 0;  ///< In a patch, the build that it turns into this one.
    std::uint32_t language_buffer_size = 0;
    std::uint32_t format_buffer_size = 0;
    std::uint32_t glyph_buffer_size = 0;
    std::uint32_t atlas_width = 0;
    std::uint32_t atlas_height = 0;
    std::uint32_t flags = 0;
    Array<PackRecord> packs;
    Array<LanguageRecord> languages;  ///< The source language comes first.
};

static_assert(sizeof(PackRecord) == 24 && sizeof(LanguageRecord) == 40);

}  // namespace kiln::layout
