#pragma once

#include <cstdint>
#include <span>

#include "kiln/layout/fonts.h"
#include "kiln/pack.h"

namespace kiln {

/// A view of the glyph images that one language needs, in all its fonts. A language without boxed
/// strings has no atlas. The view points into the pack, which must outlive it.
class Atlas {
public:
    static constexpr Kind kKind = Kind::kAtlas;
    static constexpr std::uint16_t kVersion = 1;

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Atlas> open(Bytes entry);

    /// Returns the width in pixels, which is a multiple of 4.
    std::uint32_t width() const { return header_.width; }

    /// Returns the height in pixels, which is a multiple of 4.
    std::uint32_t height() const { return header_.height; }

    /// Returns one byte for each pixel, from the top row down, in the pack's memory. Empty pixels
    /// surround each glyph.
    std::span<const std::uint8_t> coverage() const { return coverage_; }

private:
    layout::AtlasHeader header_;
    std::span<const std::uint8_t> coverage_;
};

/// Returns the id of a language's atlas.
constexpr AtlasId atlas_of(LanguageId language) { return AtlasId(language.value); }

}  // namespace kiln
