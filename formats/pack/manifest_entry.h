#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "formats/bytes/buffer.h"
#include "formats/pack/entry_builder.h"
#include "kiln/pack.h"

namespace kiln::formats {

/// What a manifest needs of one pack.
struct ListedPack {
    ListedPack() = default;
    ListedPack(std::string file_name, const Pack& pack);

    /// Returns whether the pack's bytes must outlive this.
    bool needs_its_bytes() const { return with_tables.has_value(); }

    std::string file;
    std::uint64_t size = 0;
    std::uint64_t index_checksum = 0;

    /// The pack, if it holds a string table.
    std::optional<Pack> with_tables;
};

/// The lists of a `layout::LanguageHints`.
struct LanguageHints {
    std::string fallbacks;
    std::string codes;
    std::string locales;
    std::string exceptions;
};

/// Returns the hints for each of these tags, of which the first is the source language's.
using MakeHints = std::function<std::vector<LanguageHints>(const std::vector<std::string>&)>;

/// Adds one language's hints to a manifest, and returns their offset.
std::uint32_t add_hints(EntryBuilder& builder, const LanguageHints& hints);

/// The content of a manifest's file. Languages and buffer sizes are taken from the packs' string
/// tables, and `source_language` is listed first. `target` is recorded unless it is empty; see
/// build_target.h. Throws `FormatError` for a damaged table.
Buffer write_manifest(const std::vector<ListedPack>& packs, LanguageId source_language,
                      std::uint32_t flags = 0, std::string_view target = {},
                      const MakeHints& make_hints = {});

}  // namespace kiln::formats
