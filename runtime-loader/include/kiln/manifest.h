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

/// The sizes that hold any language. `Manifest` has a function that describes each.
struct BufferSizes {
    std::size_t language = 0;
    std::size_t format = 0;
    std::size_t glyphs = 0;
    std::uint32_t atlas_width = 0;
    std::uint32_t atlas_height = 0;
};

/// A view of the list of one build's packs and languages. It points into the manifest's file, which
/// must outlive it and each text that it returns.
class Manifest {
public:
    static constexpr Kind kKind = Kind::kManifest;
    static constexpr std::uint16_t kVersion = 1;

    /// Opens the whole content of `kManifestFile`, or of a patch. It fails as `Pack::open` and
    /// `open_entry` do.
    static Result<Manifest> open_file(Bytes file);

    /// Checks an entry's structure, as `open_entry` does after the checksum. It fails with
    /// `kDamaged`, `kTooNew` or `kMisaligned`.
    static Result<Manifest> open(Bytes entry);

    /// Returns the bytes of the manifest's entry, within its file.
    Bytes bytes() const { return bytes_; }

    /// Returns a number that identifies the build. Equal packs give the same number.
    std::uint64_t build() const { return header_.build; }

    /// Returns the build that a patch applies to, or 0 if this is not a patch's manifest.
    std::uint64_t base_build() const { return header_.base_build; }

    /// Returns whether the build was published in spite of errors, and so has placeholders or
    /// fallbacks.
    bool has_errors() const { return (header_.flags & layout::kHasErrors) != 0; }

    /// Returns the number of the build's packs.
    std::size_t pack_count() const { return packs_.size(); }

    /// Returns a pack's file name, without a folder. `index` must be less than `pack_count()`.
    std::string_view pack_file(std::size_t index) const;

    /// Opens the content of `pack_file(index)`, which the caller owns. `index` must be less than
    /// `pack_count()`. The call fails as `Pack::open` does, and with `kDamaged` if the file is some
    /// other pack.
    Result<Pack> open_pack(std::size_t index, Bytes file) const;

    /// Returns whether `found` is the index of the pack that `pack_file(index)` names. `index` must
    /// be less than `pack_count()`.
    bool is_pack(std::size_t index, const layout::Index& found) const;

    /// Returns the number of languages.
    std::size_t language_count() const { return languages_.size(); }

    /// Returns a language, or an empty one for an index out of range. Language 0 is the source
    /// language.
    Language language(std::size_t index) const;

    /// Returns the language with this id, or fails with `kNotFound`.
    Result<Language> find_language(LanguageId id) const;

    /// Returns the nearest language for a player's locale, as ICU's `LocaleMatcher` would: "es_AR"
    /// gives es-419 or es-MX before es, and "zh_TW" gives zh-Hant. It never gives another language,
    /// but for an alias ("iw" gives he) and among nb, nn and no. It fails with `kNotFound` if the
    /// game does not have the language in a script that the player reads.
    Result<Language> match_language(std::string_view locale) const;

    /// Returns the exact size in bytes of the largest language's table.
    std::uint32_t language_buffer_size() const { return header_.language_buffer_size; }

    /// Returns the bytes that hold the longest formatted string of any language, and its
    /// terminator.
    std::uint32_t format_buffer_size() const { return header_.format_buffer_size; }

    /// Returns the number of glyphs in the longest boxed string of any language.
    std::uint32_t glyph_buffer_size() const { return header_.glyph_buffer_size; }

    /// Returns the width of the widest atlas, in pixels.
    std::uint32_t atlas_width() const { return header_.atlas_width; }

    /// Returns the height of the tallest atlas, in pixels.
    std::uint32_t atlas_height() const { return header_.atlas_height; }

    /// Returns the five sizes above together.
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
