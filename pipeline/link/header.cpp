#include "pipeline/link/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>
#include <map>

#include "kiln/label_list.h"
#include "kiln/string_table.h"
#include "pipeline/link/link_checks.h"
#include "pipeline/link/table_structs.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/identifiers.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kOpening = R"(// Written by `kiln build`. Do not edit it.
// C has the same ids and sizes, with `_` for each `::`, as in `assets_label_kTitle`.
#pragma once

#ifdef __cplusplus

#include <cstddef>
#include <cstdint>

#include "kiln/id.h"
#include "kiln/layout/table.h"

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

constexpr std::string_view kOpeningForC = R"(
}}  // namespace assets

#else

#define assets_kLanguageBufferSize {}
#define assets_kFormatBufferSize {}
#define assets_kGlyphBufferSize {}
#define assets_kAtlasWidth {}
#define assets_kAtlasHeight {}
#define assets_kPackSlots {}

)";

struct Parts {
    std::string cpp;
    std::string c;
};

std::map<Kind, std::vector<Entry>> entries_by_kind(const PackSet& packs) {
    std::map<Kind, std::vector<Entry>> kinds;
    for (const Pack& pack : packs.packs()) {
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            const Entry entry = pack.entry(index);
            kinds[entry.kind].push_back(entry);
        }
    }
    return kinds;
}

/// A game asks for a localized asset by its plain name.
std::vector<NamedId> names_of(const std::vector<Entry>& entries) {
    std::vector<NamedId> names;
    for (const Entry& entry : entries) {
        const std::string_view name = without_language(entry.name);
        names.push_back({name, hash_name(name)});
    }
    return names;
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

void add_namespace(Parts& header, std::string_view name, std::string_view type,
                   const std::vector<NamedId>& names) {
    const auto out = std::back_inserter(header.cpp);
    fmt::format_to(out, "\nnamespace {} {{\n", name);
    for (const auto& [identifier, id] : make_constants(names)) {
        fmt::format_to(out, "inline constexpr kiln::{} {}{{0x{:016x}U}};\n", type, identifier, id);
        fmt::format_to(std::back_inserter(header.c), "#define assets_{}_{} 0x{:016x}ULL\n", name,
                       identifier, id);
    }
    fmt::format_to(out, "}}  // namespace {}\n", name);
}

}  // namespace

std::uint64_t round_up_size(std::uint64_t size, std::uint64_t least) {
    const std::uint64_t step = std::max(std::bit_floor(size) / 4, least);
    return (size / step + 1) * step;
}

std::uint64_t language_buffer_size(const Options& sections, std::uint64_t largest) {
    return sections.get(kPinnedBuffer).value_or(round_up_size(largest, 4096));
}

std::string make_header(const Manifest& manifest, const PackSet& packs, const Options& sections) {
    const auto with_sizes = [&](std::string_view opening) {
        return fmt::format(
            fmt::runtime(opening), language_buffer_size(sections, manifest.language_buffer_size()),
            round_up_size(manifest.format_buffer_size(), 256),
            round_up_size(manifest.glyph_buffer_size(), 64), std::bit_ceil(manifest.atlas_width()),
            std::bit_ceil(manifest.atlas_height()),
            std::bit_ceil(std::max<std::size_t>(manifest.pack_count() * 2, 256)));
    };
    Parts header{with_sizes(kOpening), with_sizes(kOpeningForC)};

    std::map<Kind, std::vector<Entry>> entries = entries_by_kind(packs);
    for (const auto& [kind, of_kind] : entries) {
        if (!id_type_of(kind).empty()) {
            add_namespace(header, describe(kind), id_type_of(kind), names_of(of_kind));
        }
    }
    header.cpp += table_structs(entries[Kind::kTable]);
    add_namespace(header, "language", "LanguageId", names_of(entries[Kind::kStrings]));
    add_namespace(header, "label", "LabelId", labels_in(*packs.get(kLabelList)));
    add_namespace(header, "tag", "TagId", tags_in(*packs.get(manifest.language(0).id)));
    return header.cpp + header.c + "\n#endif\n";
}

}  // namespace kiln::pipeline
