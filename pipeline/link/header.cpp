#include "pipeline/link/header.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace kiln::pipeline {
namespace {

constexpr std::size_t kLeastSlots = 256;

constexpr std::string_view kBeforeCpp = R"(// Written by `kiln build`. Do not edit it.
// C has the same ids and sizes, with `_` for each `::`, as in `assets_label_kTitle`.
#pragma once

#ifdef __cplusplus

#include <cstddef>
#include <cstdint>

{}
namespace assets {{
)";

constexpr std::string_view kBeforeC = R"(
}}  // namespace assets

#else

)";

/// Collects formatted text, and passes it on in pieces that are worth a system call.
class PieceWriter {
public:
    explicit PieceWriter(const std::function<void(Bytes)>& take) : take_(take) {}

    template <class... Values>
    void print(fmt::format_string<Values...> format, Values&&... values) {
        constexpr std::size_t kPieceSize = 1 << 18;
        fmt::format_to(fmt::appender(text_), format, std::forward<Values>(values)...);
        if (text_.size() >= kPieceSize) {
            flush();
        }
    }

    void flush() {
        take_(std::as_bytes(std::span(text_.data(), text_.size())));
        text_.clear();
    }

private:
    const std::function<void(Bytes)>& take_;
    fmt::memory_buffer text_;
};

}  // namespace

void Header::include(std::string_view path) { includes_ += fmt::format("#include \"{}\"\n", path); }

void Header::add_size(std::string_view identifier, std::uint64_t size, std::string_view comment) {
    if (!comment.empty()) {
        add_cpp(fmt::format("\n/// {}\n", comment));
    }
    sections_.push_back({fmt::format("inline constexpr std::size_t {} = {};\n", identifier, size),
                         fmt::format("#define assets_{} {}\n", identifier, size)});
}

void Header::add_ids(std::string_view name_space, std::string_view type,
                     const std::vector<NamedId>& names) {
    add_cpp(fmt::format("\nnamespace {} {{\n", name_space));
    sections_.push_back({.name_space = std::string(name_space),
                         .type = std::string(type),
                         .ids = make_constants(names)});
    add_cpp(fmt::format("}}  // namespace {}\n", name_space));
}

void Header::write(const std::function<void(Bytes)>& take) const {
    PieceWriter out(take);
    out.print(kBeforeCpp, includes_);
    for (const Section& section : sections_) {
        out.print("{}", section.cpp);
        for (const auto& [identifier, id] : section.ids) {
            out.print("inline constexpr kiln::{} {}{{0x{:016x}U}};\n", section.type, identifier,
                      id);
        }
    }
    out.print(kBeforeC);
    for (const Section& section : sections_) {
        out.print("{}", section.c);
        for (const auto& [identifier, id] : section.ids) {
            out.print("#define assets_{}_{} 0x{:016x}ULL\n", section.name_space, identifier, id);
        }
    }
    out.print("\n#endif\n");
    out.flush();
}

Header start_header(const Manifest& manifest, LinkInputs& inputs) {
    Header header(manifest);
    header.include("kiln/id.h");
    const BaseBuild* base = inputs.base();
    const std::size_t packs = manifest.pack_count() + (base != nullptr ? base->packs().size() : 0);
    header.add_size("kPackSlots", std::bit_ceil(std::max(packs * 2, kLeastSlots)),
                    "Enough slots for `kiln::MappedPacks`.");
    for (const HeaderPart& part : inputs.set().rules().header_parts) {
        part.write(LinkView(inputs, part.reads), header);
    }
    return header;
}

void add_asset_ids(Header& header, LinkInputs& inputs) {
    const LinkView view(inputs, {});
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
