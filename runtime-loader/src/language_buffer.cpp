#include "kiln/language_buffer.h"

#include <algorithm>
#include <array>

#include "kiln/checksum.h"
#include "kiln/layout/header.h"
#include "memory_check.h"
#include "version.h"

namespace kiln {
namespace {

using Page = std::array<std::byte, 4096>;

/// Enough of either end of a table to hold its header in any form.
using TableEnd = std::array<std::byte, sizeof(layout::StringsHeader) + 8>;
static_assert(sizeof(TableEnd) <= sizeof(Page));

/// Checks the table's checksum a page at a time, and keeps its first bytes.
Error check_pages(const Language& language, const Reader& reader, TableEnd& front) {
    Page page{};
    Checksum sum;
    for (std::size_t at = 0; at < language.size; at += page.size()) {
        const auto piece = std::span(page).first(std::min(page.size(), language.size - at));
        if (!reader.read(reader.context, language.offset + at, piece)) {
            return Error::kReadFailed;
        }
        if (at == 0) {
            std::copy_n(page.begin(), front.size(), front.begin());
        }
        sum.add(piece);
    }
    return sum.finish() == language.checksum ? Error::kNone : Error::kDamaged;
}

/// Only a sized header takes another read, of the table's end.
Error check_header(const Language& language, const Reader& reader, const TableEnd& first_bytes) {
    const std::size_t size = std::min<std::size_t>(first_bytes.size(), language.size);
    const Bytes front = Bytes(first_bytes).first(size);
    TableEnd last_bytes{};
    const std::span<std::byte> back = std::span(last_bytes).first(size);
    if (layout::has_sized_header(front) &&
        !reader.read(reader.context, language.offset + language.size - size, back)) {
        return Error::kReadFailed;
    }
    const auto header = layout::read_header_from_ends<layout::StringsHeader>(front, back);
    if (!header) {
        return header.error();
    }
    return StringTable::accepts(*header, language.size) ? Error::kNone : Error::kDamaged;
}

/// Does all that `open_entry` would, with only a page of the table in memory at a time.
Error verify_in_pieces(const Language& language, const Reader& reader) {
    TableEnd front{};
    Error error = check_pages(language, reader, front);
    if (error == Error::kNone) {
        error = check_entry_version(language.version, StringTable::kVersion);
    }
    return error == Error::kNone ? check_header(language, reader, front) : error;
}

}  // namespace

Error LanguageBuffer::load(const PackSet& packs, LanguageId language) {
    const auto find = [&](std::size_t layer) {
        return packs.find_layer(Kind::kStrings, language.value, layer);
    };
    std::size_t count = 0;
    std::size_t size = 0;
    for (; find(count); ++count) {
        const Entry entry = find(count)->entry;
        if (const Error error = open_entry<StringTable>(entry).error(); error != Error::kNone) {
            return error;
        }
        size = align_up(size) + entry.bytes.size();
    }
    if (count == 0) {
        return Error::kNotFound;
    }
    Error error = count <= kMostLayers ? check_memory(memory_, size) : Error::kBufferTooSmall;
    if (error != Error::kNone) {
        return error;
    }
    clear();
    for (std::size_t layer = 0; layer < count && error == Error::kNone; ++layer) {
        const auto [entry, pack] = *find(layer);
        std::ranges::copy(entry.bytes, memory_.subspan(align_up(used_)).begin());
        error = adopt(entry.bytes.size(), pack + 1);
    }
    return error;
}

Error LanguageBuffer::load(const Language& language, const Reader& reader) {
    Error error = check_memory(memory_, language.size);
    if (error == Error::kNone) {
        error = verify_in_pieces(language, reader);
    }
    if (error != Error::kNone) {
        return error;
    }
    clear();
    const std::span<std::byte> table = memory_.first(language.size);
    if (!reader.read(reader.context, language.offset, table) ||
        checksum(table) != language.checksum) {
        return Error::kLanguageLost;
    }
    return adopt(table.size(), SIZE_MAX);
}

std::size_t LanguageBuffer::layer_of(LabelId label) const {
    std::size_t layer = 0;
    while (layer + 1 < layer_count_ && !layers_[layer].table.find(label)) {
        ++layer;
    }
    return layer;
}

/// A table and its atlas are always in one pack.
Result<Atlas> LanguageBuffer::atlas(const PackSet& packs, std::size_t layer) const {
    const std::size_t count = layer < layer_count_ ? layers_[layer].packs_up_to_its_own : 0;
    return PackSet(packs.packs().first(std::min(count, packs.packs().size())))
        .get(atlas_of(language()));
}

void LanguageBuffer::clear() {
    layers_ = {};
    layer_count_ = 0;
    used_ = 0;
}

Error LanguageBuffer::adopt(std::size_t size, std::size_t packs_up_to_its_own) {
    const Result<StringTable> table = StringTable::open(memory_.subspan(align_up(used_), size));
    if (!table) {
        clear();
        return Error::kLanguageLost;
    }
    layers_[layer_count_++] = {*table, packs_up_to_its_own};
    used_ = align_up(used_) + size;
    return Error::kNone;
}

}  // namespace kiln
