#include "pipeline/link/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <iterator>

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLeastSlots = 256;

constexpr std::string_view kFrame = R"(// Written by `kiln build`. Do not edit it.
// C has the same ids and sizes, with `_` for each `::`, as in `assets_label_kTitle`.
#pragma once

#ifdef __cplusplus

#include <cstddef>
#include <cstdint>

{}
namespace assets {{
{}
}}  // namespace assets

#else

{}
#endif
)";

void add_asset_ids(const LinkView& view, Header& header) {
    for (const Kind kind : all_kinds()) {
        const std::string_view type = id_type_name(kind);
        if (type.empty()) {
            continue;
        }
        if (const std::vector<NamedId> names = plain_names_of(view, kind); !names.empty()) {
            header.add_ids(describe(kind), type, names);
        }
    }
}

}  // namespace

void Header::include(std::string_view path) { includes_ += fmt::format("#include \"{}\"\n", path); }

void Header::add_size(std::string_view identifier, std::uint64_t size, std::string_view comment) {
    if (!comment.empty()) {
        cpp_ += fmt::format("\n/// {}\n", comment);
    }
    cpp_ += fmt::format("inline constexpr std::size_t {} = {};\n", identifier, size);
    c_ += fmt::format("#define assets_{} {}\n", identifier, size);
}

void Header::add_ids(std::string_view name_space, std::string_view type,
                     const std::vector<NamedId>& names) {
    const auto cpp = std::back_inserter(cpp_);
    fmt::format_to(cpp, "\nnamespace {} {{\n", name_space);
    for (const auto& [identifier, id] : make_constants(names)) {
        fmt::format_to(cpp, "inline constexpr kiln::{} {}{{0x{:016x}U}};\n", type, identifier, id);
        fmt::format_to(std::back_inserter(c_), "#define assets_{}_{} 0x{:016x}ULL\n", name_space,
                       identifier, id);
    }
    fmt::format_to(cpp, "}}  // namespace {}\n", name_space);
}

std::string Header::text() const { return fmt::format(kFrame, includes_, cpp_, c_); }

std::string make_header(const Manifest& manifest, LinkInputs& inputs) {
    Header header(manifest);
    header.include("kiln/id.h");
    const BaseBuild* base = inputs.base();
    const std::size_t packs = manifest.pack_count() + (base != nullptr ? base->packs().size() : 0);
    header.add_size("kPackSlots", std::bit_ceil(std::max(packs * 2, kLeastSlots)),
                    "Enough slots for `kiln::MappedPacks`.");
    for (const HeaderPart& part : inputs.set().rules().header_parts) {
        part.write(LinkView(inputs, part.reads), header);
    }
    add_asset_ids(LinkView(inputs, {}), header);
    return header.text();
}

std::vector<NamedId> plain_names_of(const LinkView& view, Kind kind) {
    std::vector<NamedId> names;
    for (const std::string_view whole : view.names_of(kind)) {
        const std::string_view name = without_language(whole);
        names.push_back({name, hash_name(name)});
    }
    return names;
}

std::uint64_t round_up_size(std::uint64_t size, std::uint64_t least) {
    const std::uint64_t step = std::max(std::bit_floor(size) / 4, least);
    return (size / step + 1) * step;
}

}  // namespace kiln::pipeline
