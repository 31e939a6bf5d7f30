#include "pipeline/link/header.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>

#include "kiln/label_list.h"
#include "kiln/string_table.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/link/identifiers.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kOpening = R"(// Written by `kiln build`. Do not edit it.
#pragma once

#include <cstddef>

#include "kiln/id.h"

namespace assets {{

/// Holds any one language: the size of the memory for a `kiln::LanguageBuffer`.
inline constexpr std::size_t kLanguageBufferSize = {};

/// Holds the longest formatted string, for values within the limits of their tags.
inline constexpr std::size_t kFormatBufferSize = {};

/// Holds the glyphs of the longest boxed string, likewise.
inline constexpr std::size_t kGlyphBufferSize = {};

/// A texture of this size holds any language's `kiln::Atlas`.
inline constexpr std::size_t kAtlasWidth = {};
inline constexpr std::size_t kAtlasHeight = {};

/// Enough slots for `kiln::MappedPacks`.
inline constexpr std::size_t kPackSlots = {};
)";

std::map<Kind, std::vector<NamedId>> entries_by_kind(const PackSet& packs) {
    std::map<Kind, std::vector<NamedId>> kinds;
    for (const Pack& pack : packs.packs()) {
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            const Entry entry = pack.entry(index);
            // A game asks for a localized asset by its plain name.
            const std::string_view name = without_language(entry.name);
            kinds[entry.kind].push_back({name, hash_name(name)});
        }
    }
    return kinds;
}

std::vector<NamedId> labels_in(const LabelList& list) {
    std::vector<NamedId> labels;
    for (std::size_t index = 0; index < list.size(); ++index) {
        labels.push_back({list.label(index).name, list.label(index).id.value});
    }
    return labels;
}

std::vector<NamedId> tags_in(const StringTable& table) {
    std::vector<NamedId> tags;
    for (std::size_t index = 0; index < table.tag_count(); ++index) {
        tags.push_back({table.tag(index).name, table.tag(index).id.value});
    }
    return tags;
}

void add_namespace(std::string& header, std::string_view name, std::string_view type,
                   const std::vector<NamedId>& names) {
    const auto out = std::back_inserter(header);
    fmt::format_to(out, "\nnamespace {} {{\n", name);
    for (const auto& [identifier, id] : make_constants(names)) {
        fmt::format_to(out, "inline constexpr kiln::{} {}{{0x{:016x}U}};\n", type, identifier, id);
    }
    fmt::format_to(out, "}}  // namespace {}\n", name);
}

}  // namespace

std::uint64_t round_up_size(std::uint64_t size, std::uint64_t least) {
    const std::uint64_t step = std::max(std::bit_floor(size) / 4, least);
    return (size / step + 1) * step;
}

std::string make_header(const Manifest& manifest, const PackSet& packs,
                        std::optional<std::uint64_t> pinned_buffer_size) {
    std::string header = fmt::format(
        kOpening, pinned_buffer_size.value_or(round_up_size(manifest.language_buffer_size(), 4096)),
        round_up_size(manifest.format_buffer_size(), 256),
        round_up_size(manifest.glyph_buffer_size(), 64), std::bit_ceil(manifest.atlas_width()),
        std::bit_ceil(manifest.atlas_height()),
        std::bit_ceil(std::max<std::size_t>(manifest.pack_count() * 2, 256)));

    std::map<Kind, std::vector<NamedId>> entries = entries_by_kind(packs);
    add_namespace(header, "texture", "TextureId", entries[Kind::kTexture]);
    add_namespace(header, "sprite", "SpriteId", entries[Kind::kSprite]);
    add_namespace(header, "scene", "SceneId", entries[Kind::kScene]);
    add_namespace(header, "clip", "ClipId", entries[Kind::kClip]);
    add_namespace(header, "language", "LanguageId", entries[Kind::kStrings]);
    add_namespace(header, "label", "LabelId", labels_in(*packs.get(kLabelList)));
    add_namespace(header, "tag", "TagId", tags_in(*packs.get(manifest.language(0).id)));
    return header + "\n}  // namespace assets\n";
}

}  // namespace kiln::pipeline
