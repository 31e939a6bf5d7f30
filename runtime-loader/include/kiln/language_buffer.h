#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kiln/atlas.h"
#include "kiln/format.h"
#include "kiln/manifest.h"
#include "kiln/pack_set.h"
#include "kiln/rich_text.h"
#include "kiln/text_layout.h"

namespace kiln {

/// The game's own way to read part of a pack's file.
struct Reader {
    /// Fills all of `into` from `offset` on, and returns whether it could.
    bool (*read)(void* context, std::uint64_t offset, std::span<std::byte> into) = nullptr;
    void* context = nullptr;
};

/// Holds the current language in one fixed buffer.
///
/// It hands out no pointer into that buffer: a game keeps label ids and formats into memory of its
/// own, so a switch leaves nothing dangling. Do not switch while another thread formats.
class LanguageBuffer {
public:
    /// Starts with no language. The caller owns `memory`, which must start at a multiple of
    /// `kAlignment` and outlive this object. The generated `kLanguageBufferSize` holds any
    /// language.
    explicit LanguageBuffer(std::span<std::byte> memory) : memory_(memory) {}
    LanguageBuffer(const LanguageBuffer&) = delete;
    LanguageBuffer& operator=(const LanguageBuffer&) = delete;
    ~LanguageBuffer() = default;  ///< Frees nothing, since the memory is the caller's.

    /// The buffer holds the game's own table, and one for each of up to seven expansions.
    static constexpr std::size_t kMostLayers = 8;

    /// Verifies the language's tables and then copies them into the buffer, so the packs are needed
    /// only during the call. It fails with `kNotFound`, `kDamaged`, `kTooNew`, `kBufferTooSmall` or
    /// `kMisaligned`, and the old language then still works. More than `kMostLayers` tables give
    /// `kBufferTooSmall` too.
    [[nodiscard]] Error load(const PackSet& packs, LanguageId language);

    /// Loads a language through `reader`, which must read `language.file`. The table is read twice:
    /// in small pieces to verify it, and then into the buffer. The call fails as the other `load`
    /// does, or with `kReadFailed`, and the old language then still works. Only if the second read
    /// fails is the error `kLanguageLost`, and no language is loaded.
    [[nodiscard]] Error load(const Language& language, const Reader& reader);

    /// Returns the current language, or the id 0 while none is loaded.
    LanguageId language() const { return layers_[0].table.language(); }

    /// Returns the buffer's size in bytes.
    std::size_t capacity() const { return memory_.size(); }

    /// Returns the bytes that the current language takes.
    std::size_t used() const { return used_; }

    /// Returns the number of tables in the buffer. Layer 0 is the last expansion's table, or the
    /// game's own if there is no expansion.
    std::size_t layer_count() const { return layer_count_; }

    /// Returns the first layer that has the label, or else the last layer. The string comes from
    /// that layer, and its glyphs lie in that layer's atlas.
    std::size_t layer_of(LabelId label) const;

    /// Opens a layer's atlas, which points into `packs`. A layer without one gives that of the next
    /// layer. The call fails with `kNotFound` if there is none, and otherwise as `open_entry` does.
    Result<Atlas> atlas(const PackSet& packs, std::size_t layer = 0) const;

    /// Calls `kiln::format` on the current language. The text goes into the caller's `buffer`.
    Formatted format(LabelId label, std::span<char> buffer, Arguments arguments = {},
                     Isolates isolates = Isolates::kUnmarked) const {
        return kiln::format(table_of(label), label, buffer, arguments, isolates);
    }

    /// Calls `kiln::find_styles` on the current language. The styles go into the caller's `spans`.
    std::size_t find_styles(LabelId label, std::span<StyleSpan> spans, Arguments arguments = {},
                            Isolates isolates = Isolates::kUnmarked) const {
        return kiln::find_styles(table_of(label), label, spans, arguments, isolates);
    }

    /// Calls `kiln::style_value` on the current language. The text goes into the caller's `buffer`.
    Formatted style_value(LabelId label, std::size_t span, std::span<char> buffer,
                          Arguments arguments = {}) const {
        return kiln::style_value(table_of(label), label, span, buffer, arguments);
    }

    /// Calls `kiln::find_icons` on the current language. The icons go into the caller's array.
    std::size_t find_icons(LabelId label, std::span<IconSpan> icons, Arguments arguments = {},
                           Isolates isolates = Isolates::kUnmarked) const {
        return kiln::find_icons(table_of(label), label, icons, arguments, isolates);
    }

    /// Calls `kiln::icon_of` for a glyph of this label, as the current language laid it out.
    Icon icon_of(LabelId label, const PlacedGlyph& glyph) const {
        return kiln::icon_of(table_of(label), glyph);
    }

    /// Calls `kiln::font_of` for such a glyph.
    GlyphFont font_of(LabelId label, const PlacedGlyph& glyph) const {
        return kiln::font_of(table_of(label), glyph);
    }

    /// Calls `kiln::lay_out` on the current language. The glyphs go into the caller's array.
    TextLayout lay_out(LabelId label, std::span<PlacedGlyph> glyphs, Arguments arguments = {},
                       const LayoutOptions& options = {}) const {
        return kiln::lay_out(table_of(label), label, glyphs, arguments, options);
    }

private:
    struct Layer {
        StringTable table;
        std::size_t packs_up_to_its_own = 0;
    };

    const StringTable& table_of(LabelId label) const { return layers_[layer_of(label)].table; }
    void clear();

    /// Opens the table that lies next in the buffer, as a new layer.
    Error adopt(std::size_t size, std::size_t packs_up_to_its_own);

    std::span<std::byte> memory_;
    std::size_t used_ = 0;
    std::array<Layer, kMostLayers> layers_;
    std::size_t layer_count_ = 0;
};

}  // namespace kiln
