#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kiln/atlas.h"
#include "kiln/format.h"
#include "kiln/manifest.h"
#include "kiln/pack_set.h"
#include "kiln/text_layout.h"

namespace kiln {

/// The game's own way to read part of a pack's file.
struct Reader {
    /// Fills all of `into` from `offset` on, or returns false.
    bool (*read)(void* context, std::uint64_t offset, std::span<std::byte> into) = nullptr;
    void* context = nullptr;
};

/// Holds the current language in one fixed buffer.
///
/// It hands out no pointer into that buffer: a game keeps label ids and formats into memory of its
/// own, so a switch leaves nothing dangling. Do not switch while another thread formats.
class LanguageBuffer {
public:
    /// `memory` is the caller's, and starts at a multiple of `kAlignment`. The generated header's
    /// `kLanguageBufferSize` holds any language.
    explicit LanguageBuffer(std::span<std::byte> memory) : memory_(memory) {}
    LanguageBuffer(const LanguageBuffer&) = delete;
    LanguageBuffer& operator=(const LanguageBuffer&) = delete;
    ~LanguageBuffer() = default;

    /// The game's own table, and one for each expansion.
    static constexpr std::size_t kMostLayers = 8;

    /// Verifies the language's tables and then copies them in. After any error the old language
    /// still works.
    [[nodiscard]] Error load(const PackSet& packs, LanguageId language);

    /// The same, with `reader` reading `language.file`. The table is read twice: in small pieces
    /// to verify it, and then into the buffer. After any error but `kLanguageLost` the old language
    /// still works. That one means that the second reading failed, and no language is loaded.
    [[nodiscard]] Error load(const Language& language, const Reader& reader);

    /// Zero while no language is loaded.
    LanguageId language() const { return layers_[0].table.language(); }
    std::size_t capacity() const { return memory_.size(); }
    std::size_t used() const { return used_; }

    /// Layer 0 is the last expansion's table, or without any the game's own. A string comes from
    /// the first that has its label, and its glyphs lie in that one's atlas.
    std::size_t layer_count() const { return layer_count_; }
    std::size_t layer_of(LabelId label) const;
    Result<Atlas> atlas(const PackSet& packs, std::size_t layer = 0) const;

    /// These are the functions of the same names, on the current language.
    Formatted format(LabelId label, std::span<char> buffer, Arguments arguments = {},
                     Isolates isolates = Isolates::kUnmarked) const {
        return kiln::format(table_of(label), label, buffer, arguments, isolates);
    }
    std::size_t find_styles(LabelId label, std::span<StyleSpan> spans, Arguments arguments = {},
                            Isolates isolates = Isolates::kUnmarked) const {
        return kiln::find_styles(table_of(label), label, spans, arguments, isolates);
    }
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
    Error check_room(std::size_t size) const;
    void clear();

    /// Of the table that lies next in the buffer.
    Error adopt(std::size_t size, std::size_t packs_up_to_its_own);

    std::span<std::byte> memory_;
    std::size_t used_ = 0;
    std::array<Layer, kMostLayers> layers_;
    std::size_t layer_count_ = 0;
};

}  // namespace kiln
