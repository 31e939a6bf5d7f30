#pragma once

#include <cstdint>
#include <span>

#include "kiln/layout/fonts.h"
#include "kiln/pack.h"

namespace kiln {

/// The pictures of all the glyphs that one language needs, in all its fonts. A language without
/// boxed strings has none.
class Atlas {
public:
    static constexpr Kind kKind = Kind::kAtlas;
    static constexpr std::uint16_t kVersion = 1;

    static Result<Atlas> open(Bytes entry);

    /// Both are multiples of 4.
    std::uint32_t width() const { return header_.width; }
    std::uint32_t height() const { return header_.height; }

    /// One byte a pixel, from the top down. Empty pixels surround each glyph.
    std::span<const std::uint8_t> coverage() const { return coverage_; }

private:
    layout::AtlasHeader header_;
    std::span<const std::uint8_t> coverage_;
};

constexpr AtlasId atlas_of(LanguageId language) { return AtlasId(language.value); }

}  // namespace kiln
