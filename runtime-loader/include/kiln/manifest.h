#pragma once

#include <cstdint>
#include <string_view>

#include "kiln/layout/manifest.h"
#include "kiln/pack.h"

namespace kiln {

/// The manifest's file in an output folder. It is a pack of one entry, which has this name too.
inline constexpr std::string_view kManifestFile = "kiln.manifest";

/// A language, and where its table lies. In a patch's manifest, `file` is empty for one that the
/// patch leaves alone.
struct Language {
    LanguageId id;
    std::string_view tag;
    std::string_view file;
    std::uint64_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t version = 0;
    std::uint64_t checksum = 0;
};

/// What any language needs. `Manifest` tells what each holds.
struct BufferSizes {
    std::size_t language = 0;
    std::size_t format = 0;
    std::size_t glyphs = 0;
    std::uint32_t atlas_width = 0;
    std::uint32_t atlas_height = 0;
};

/// Lists the packs and the languages of one build.
class Manifest {
public:
    static constexpr Kind kKind = Kind::kManifest;
    static constexpr std::uint16_t kVersion = 1;

    /// Takes the whole content of `kManifestFile`.
    static Result<Manifest> open_file(Bytes file);
    static Result<Manifest> open(Bytes entry);

    /// Returns the bytes of the manifest's entry.
    Bytes bytes() const { return bytes_; }

    /// The same for the same packs. A patch holds a manifest too, with the build that it is for.
    std::uint64_t build() const { return header_.build; }
    std::uint64_t base_build() const { return header_.base_build; }

    /// It was published in spite of errors, and so has placeholders or fallbacks.
    bool has_errors() const { return (header_.flags & layout::kHasErrors) != 0; }

    std::size_t pack_count() const { return packs_.size(); }
    std::string_view pack_file(std::size_t index) const;

    /// Opens the content of `pack_file(index)`, and refuses any other pack as `kDamaged`.
    Result<Pack> open_pack(std::size_t index, Bytes file) const;

    /// Language 0 is the source language.
    std::size_t language_count() const { return languages_.size(); }
    Language language(std::size_t index) const;
    Result<Language> find_language(LanguageId id) const;

    /// The language for a player's locale: "pt_BR" gives pt-BR, or else pt, or else pt-PT. "zh_TW"
    /// gives zh-Hant before zh. `kNotFound` if the game has no kind of that language.
    Result<Language> match_language(std::string_view locale) const;

    /// The exact size of the largest language's table.
    std::uint32_t language_buffer_size() const { return header_.language_buffer_size; }

    /// Holds the longest formatted string of any language, and its terminator.
    std::uint32_t format_buffer_size() const { return header_.format_buffer_size; }

    /// Holds the glyphs of the longest boxed string of any language.
    std::uint32_t glyph_buffer_size() const { return header_.glyph_buffer_size; }

    /// A texture of this size holds any language's atlas.
    std::uint32_t atlas_width() const { return header_.atlas_width; }
    std::uint32_t atlas_height() const { return header_.atlas_height; }

    BufferSizes buffer_sizes() const {
        return {language_buffer_size(), format_buffer_size(), glyph_buffer_size(), atlas_width(),
                atlas_height()};
    }

private:
    Bytes bytes_;
    layout::ManifestHeader header_;
    std::span<const layout::PackRecord> packs_;
    std::span<const layout::LanguageRecord> languages_;
};

}  // namespace kiln
