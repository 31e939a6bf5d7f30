#include "kiln/language_buffer.h"

#include <algorithm>
#include <array>

#include "bounds.h"
#include "kiln/checksum.h"

namespace kiln {
namespace {

/// Does all that `open_entry` would, with only a page of the table in memory at a time.
Error verify_in_pieces(const Language& language, const Reader& reader) {
    std::array<std::byte, 4096> page{};
    layout::StringsHeader header;
    Checksum sum;
    for (std::size_t at = 0; at < language.size; at += page.size()) {
        const auto piece = std::span(page).first(std::min(page.size(), language.size - at));
        if (!reader.read(reader.context, language.offset + at, piece)) {
            return Error::kReadFailed;
        }
        if (at == 0) {
            std::memcpy(&header, page.data(), sizeof header);
        }
        sum.add(piece);
    }
    if (sum.finish() != language.checksum) {
        return Error::kDamaged;
    }
    if (language.version != StringTable::kVersion) {
        return check_version(language.version, StringTable::kVersion);
    }
    return StringTable::accepts(header, language.size) ? Error::kNone : Error::kDamaged;
}

}  // namespace

Error LanguageBuffer::load(const PackSet& packs, LanguageId language) {
    const Result<Entry> entry = packs.find(Kind::kStrings, language.value);
    Error error = entry.error();
    if (error == Error::kNone) {
        error = open_entry<StringTable>(*entry).error();
    }
    if (error == Error::kNone) {
        error = check_room(entry->bytes.size());
    }
    if (error != Error::kNone) {
        return error;
    }
    std::copy(entry->bytes.begin(), entry->bytes.end(), memory_.begin());
    return adopt(entry->bytes.size());
}

Error LanguageBuffer::load(const Language& language, const Reader& reader) {
    Error error = check_room(language.size);
    if (error == Error::kNone) {
        error = verify_in_pieces(language, reader);
    }
    if (error != Error::kNone) {
        return error;
    }
    table_ = {};
    used_ = 0;
    const std::span<std::byte> table = memory_.first(language.size);
    if (!reader.read(reader.context, language.offset, table) ||
        checksum(table) != language.checksum) {
        return Error::kLanguageLost;
    }
    return adopt(table.size());
}

Error LanguageBuffer::check_room(std::size_t size) const {
    if (size > memory_.size()) {
        return Error::kBufferTooSmall;
    }
    return is_aligned(memory_.data()) ? Error::kNone : Error::kMisaligned;
}

Error LanguageBuffer::adopt(std::size_t size) {
    const Result<StringTable> table = StringTable::open(memory_.first(size));
    table_ = *table;
    used_ = table ? size : 0;
    return table ? Error::kNone : Error::kLanguageLost;
}

}  // namespace kiln
