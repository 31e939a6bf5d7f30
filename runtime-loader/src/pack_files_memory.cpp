// Adds up the memory that `PackFiles` takes. There is none yet to hold the manifest, so this reads
// it a record at a time and unverified. Damage gives a wrong size, and `open` then finds it.
#include "kiln/layout/header.h"
#include "pack_file.h"
#include "path.h"

namespace kiln {
namespace {

using layout::EntryRecord;

/// Reads the parts of the manifest that lies in one file.
class ManifestParts {
public:
    ManifestParts(const FileReader& reader, const char* path) : reader_(reader), path_(path) {}

    /// Finds the manifest's entry, and returns its size.
    Result<std::size_t> find() {
        const auto header = read_from_file<layout::PackHeader>(reader_, path_, 0);
        // The records are sorted by id, and a patch may have many.
        constexpr std::uint64_t kId = hash_name(kManifestFile);
        for (std::uint64_t low = 0, high = header->entry_count; low < high;) {
            const std::uint64_t middle = (low + high) / 2;
            const auto record = read_from_file<EntryRecord>(
                reader_, path_, sizeof(layout::PackHeader) + middle * sizeof(EntryRecord));
            if (!record || (record->id == kId && record->kind == Kind::kManifest)) {
                entry_ = *record;
                return record ? Result<std::size_t>(record->size) : record.error();
            }
            if (record->id < kId) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return header ? Error::kNotFound : header.error();
    }

    Result<layout::ManifestHeader> header() const {
        std::array<std::byte, sizeof(layout::ManifestHeader) + 8> front{};
        auto back = front;
        const std::size_t size = std::min<std::size_t>(front.size(), entry_.size);
        if (const Error error = read(0, {front.data(), size}); error != Error::kNone) {
            return error;
        }
        if (const Error error = read(entry_.size - size, {back.data(), size});
            error != Error::kNone) {
            return error;
        }
        return layout::read_header_from_ends<layout::ManifestHeader>({front.data(), size},
                                                                     {back.data(), size});
    }

    /// Returns a pack's file name, which it puts in `room`.
    Result<std::string_view> pack_file(layout::Array<layout::PackRecord> packs, std::size_t index,
                                       std::span<char> room) const {
        layout::PackRecord pack;
        const std::uint64_t offset = packs.offset + std::uint64_t{index} * sizeof pack;
        if (const Error error = read(offset, std::as_writable_bytes(std::span(&pack, 1)));
            error != Error::kNone) {
            return error;
        }
        if (pack.file.count > room.size()) {
            return Error::kDamaged;
        }
        room = room.first(pack.file.count);
        if (const Error error = read(pack.file.offset, std::as_writable_bytes(room));
            error != Error::kNone) {
            return error;
        }
        const std::string_view name(room.data(), room.size());
        return is_plain_file_name(name) ? Result(name) : Error::kDamaged;
    }

private:
    Error read(std::uint64_t offset, std::span<std::byte> into) const {
        return offset + into.size() <= entry_.size
                   ? reader_.read(reader_.context, path_, entry_.offset + offset, into)
                   : Error::kDamaged;
    }

    const FileReader& reader_;
    const char* path_;
    EntryRecord entry_;
};

}  // namespace

Result<std::size_t> PackFiles::memory_for_file(const char* path, FileReader reader) {
    const Result<std::size_t> size = read_index_size(reader, path);
    return size ? Result(align_up(*size + std::strlen(path) + 1) + align_up(sizeof(File))) : size;
}

Result<std::size_t> PackFiles::memory_for_patch(std::string_view file, FileReader reader) {
    const Path path("", file);
    if (!path.fits()) {
        return Error::kBufferTooSmall;
    }
    const Result<std::size_t> index = memory_for_file(path.c_str(), reader);
    if (!index) {
        return index;
    }
    const Result<std::size_t> manifest = ManifestParts(reader, path.c_str()).find();
    return manifest ? Result(*index + align_up(*manifest)) : manifest;
}

Result<std::size_t> PackFiles::memory_for_folder(std::string_view folder, FileReader reader) {
    const Path path(folder, kManifestFile);
    if (!path.fits()) {
        return Error::kBufferTooSmall;
    }
    // The manifest's file takes what a patch would: its index and its manifest.
    const Result<std::size_t> own_size = memory_for_patch(path.c_str(), reader);
    if (!own_size) {
        return own_size;
    }
    ManifestParts manifest(reader, path.c_str());
    const auto header = manifest.find() ? manifest.header() : Error::kReadFailed;
    if (!header) {
        return header.error();
    }

    std::size_t total = *own_size;
    std::array<char, 256> room{};
    for (std::size_t index = 0; index < header->packs.count; ++index) {
        const Result<std::string_view> name = manifest.pack_file(header->packs, index, room);
        if (!name) {
            return name.error();
        }
        const Path pack(folder, *name);
        const Result<std::size_t> size =
            pack.fits() ? memory_for_file(pack.c_str(), reader) : Error::kBufferTooSmall;
        if (!size) {
            return size;
        }
        total += *size;
    }
    return total;
}

}  // namespace kiln
