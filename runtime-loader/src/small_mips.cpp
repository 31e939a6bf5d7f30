#include "kiln/small_mips.h"

#include <algorithm>

#include "kiln/layout/header.h"
#include "kiln/layout/mip_footer.h"
#include "version.h"

namespace kiln {

/// The last bytes of a texture's entry, from a multiple of `kAlignment` on.
class TextureEnd {
public:
    /// `entry.bytes` are only the last bytes of an entry of `whole_size` bytes.
    TextureEnd(const Entry& entry, std::size_t whole_size)
        : entry_(entry), skipped_(static_cast<std::uint32_t>(whole_size - entry.bytes.size())) {}

    /// Returns the offset in the entry at which the wanted mips start. It needs only the bytes that
    /// follow the mips.
    Result<std::uint32_t> start_of(std::uint32_t max_side) const {
        const Result<Details> details = read_details();
        if (!details) {
            return details.error() == Error::kNotFound ? Result<std::uint32_t>(0) : details.error();
        }
        const Texture& texture = details->texture;
        const std::uint32_t start = texture.level_array(first_within(texture, max_side)).offset;
        const bool is_valid = start % kAlignment == 0 && start <= details->footer.details;
        return is_valid ? Result(start) : Error::kDamaged;
    }

    Result<Texture> open(std::uint32_t max_side) const {
        const Result<Details> details = read_details();
        if (!details) {
            return details.error() == Error::kNotFound ? open_entry<Texture>(entry_)
                                                       : details.error();
        }
        const Result<Texture> texture =
            Texture::open_end(details->texture.header_, entry_.bytes, skipped_,
                              first_within(details->texture, max_side));
        const auto sums = texture->moved(details->footer.mip_checksums);
        for (std::size_t level = texture->first_mip(); level < texture->mip_count(); ++level) {
            if (checksum(texture->level_bytes(level)) != item(entry_.bytes, sums, level)) {
                return Error::kDamaged;
            }
        }
        return texture;
    }

private:
    struct Details {
        layout::MipFooter footer;
        Texture texture;  ///< It has no mips.
    };

    static std::size_t first_within(const Texture& texture, std::uint32_t max_side) {
        const std::uint32_t side = std::max(texture.width(), texture.height());
        std::size_t level = 0;
        while (level + 1 < texture.mip_count() && mip_side(side, level) > max_side) {
            ++level;
        }
        return level;
    }

    /// Returns the footer's offset within these bytes, or fails with `kNotFound`.
    Result<std::size_t> find_footer() const {
        const Bytes bytes = entry_.bytes;
        std::uint64_t from_end = sizeof(layout::MipFooter);
        if ((entry_.version & layout::kHasSizedHeader) != 0 && bytes.size() >= from_end) {
            from_end += std::uint64_t{layout::stated_header_size(bytes)} + sizeof(std::uint32_t);
        }
        if (from_end > std::min(bytes.size(), layout::kLargestMipDetails)) {
            return Error::kNotFound;
        }
        const std::size_t offset = bytes.size() - static_cast<std::size_t>(from_end);
        const auto& mark = layout::kMipFooterMark;
        const std::byte* found = bytes.data() + offset + offsetof(layout::MipFooter, mark);
        return std::memcmp(found, mark.data(), mark.size()) == 0 ? Result(offset)
                                                                 : Error::kNotFound;
    }

    /// Verifies all that follows the mips. It fails with `kNotFound` if there is no footer.
    Result<Details> read_details() const {
        const Result<std::size_t> offset = find_footer();
        if (!offset) {
            return offset.error();
        }
        layout::MipFooter footer;
        std::memcpy(static_cast<void*>(&footer), entry_.bytes.data() + *offset, sizeof footer);
        const std::size_t start = footer.details - std::size_t{skipped_};
        if (footer.details < skipped_ || start > *offset ||
            layout::details_checksum(entry_.bytes.subspan(start), *offset - start) !=
                footer.checksum) {
            return Error::kDamaged;
        }
        const auto header =
            layout::read_header_from_ends<layout::TextureHeader>(footer.front, entry_.bytes);
        const Result<Texture> texture =
            header ? Texture::open_end(*header, entry_.bytes, skipped_, header->mips.count)
                   : header.error();
        return texture ? Result(Details{footer, *texture}) : texture.error();
    }

    Entry entry_;
    std::uint32_t skipped_;
};

namespace {

/// Does what `check_entry` does, but for the checksum, which would need all the mips.
Error check_record(const Entry& entry) {
    if (entry.kind != Kind::kTexture || entry.storage == Storage::kShared ||
        entry.storage == Storage::kRemoved) {
        return Error::kNotFound;
    }
    if (entry.storage != Storage::kPlain) {
        return entry.storage == Storage::kZstd ? Error::kCompressed : Error::kTooNew;
    }
    return check_entry_version(entry.version, Texture::kVersion);
}

/// Reads the last `into.size()` bytes of an entry.
Error read_end(const FileReader& reader, const FileEntry& entry, std::span<std::byte> into) {
    return reader.read(reader.context, entry.path, entry.offset + entry.size - into.size(), into);
}

}  // namespace

Result<Texture> open_small_mips(const Result<Entry>& entry, std::uint32_t max_side) {
    const Error error = entry ? check_record(*entry) : entry.error();
    return error == Error::kNone ? TextureEnd(*entry, entry->bytes.size()).open(max_side) : error;
}

Result<std::size_t> small_mips_size(const FileReader& reader, const FileEntry& entry,
                                    std::uint32_t max_side) {
    alignas(kAlignment) std::array<std::byte, layout::kLargestMipDetails> room{};
    const std::size_t skipped = entry.size > room.size() ? align_up(entry.size - room.size()) : 0;
    const std::span end = std::span(room).first(entry.size - skipped);
    if (const Error error = check_record(entry.with_bytes({})); error != Error::kNone) {
        return error;
    }
    if (const Error error = read_end(reader, entry, end); error != Error::kNone) {
        return error;
    }
    const auto start = TextureEnd(entry.with_bytes(end), entry.size).start_of(max_side);
    return start ? Result<std::size_t>(entry.size - *start) : start.error();
}

Result<Texture> read_small_mips(const FileReader& reader, const FileEntry& entry,
                                std::uint32_t max_side, std::span<std::byte> memory) {
    const Result<std::size_t> size = small_mips_size(reader, entry, max_side);
    if (!size || *size > memory.size()) {
        return size ? Error::kBufferTooSmall : size.error();
    }
    memory = memory.first(*size);
    const Error error = read_end(reader, entry, memory);
    return error == Error::kNone ? TextureEnd(entry.with_bytes(memory), entry.size).open(max_side)
                                 : error;
}

}  // namespace kiln
