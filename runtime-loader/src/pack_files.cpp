#include "kiln/pack_files.h"

#include <memory>

#include "kiln/checksum.h"
#include "kiln/layout/bounds.h"
#include "kiln/localized.h"
#include "pack_file.h"
#include "pack_search.h"
#include "path.h"

namespace kiln {
namespace {

using layout::EntryRecord;
using layout::SharedEntry;

/// `holder` has the bytes of the entry that is `named`.
template <class File>
FileEntry file_entry(std::span<const File> files, FoundRecord named, FoundRecord holder) {
    return {.id = named.record->id,
            .name = files[named.pack].index().name_of(*named.record),
            .path = files[holder.pack].path,
            .offset = holder.record->offset,
            .checksum = holder.record->checksum,
            .size = holder.record->size,
            .kind = named.record->kind,
            .version = named.record->version,
            .storage = storage_of(*holder.record)};
}

bool is_content_of(const EntryRecord& record, const SharedEntry& content) {
    return record.size == sizeof content &&
           record.checksum == checksum(std::as_bytes(std::span(&content, 1)));
}

}  // namespace

std::span<const PackFiles::File> PackFiles::files() const {
    return {reinterpret_cast<const File*>(memory_.data()), mounts_.file_count};
}

Result<std::span<std::byte>> PackFiles::take(std::size_t size) {
    if (!layout::is_aligned(memory_.data())) {
        return Error::kMisaligned;
    }
    const std::size_t end = memory_.size() / kAlignment * kAlignment - mounts_.taken_at_end;
    if (size > end || align_up(size) > end - files().size_bytes()) {
        return Error::kBufferTooSmall;
    }
    mounts_.taken_at_end += align_up(size);
    return memory_.subspan(end - align_up(size), size);
}

Result<PackFiles::File> PackFiles::read_index(std::string_view folder, std::string_view name) {
    const Path path(folder, name);
    const Result<std::size_t> size =
        path.fits() ? read_index_size(reader_, path.c_str()) : Error::kBufferTooSmall;
    if (!size) {
        return size.error();
    }
    const std::size_t path_size = std::strlen(path.c_str()) + 1;
    const auto room = take(*size + path_size);
    if (!room) {
        return room.error();
    }
    const std::span<std::byte> bytes = room->first(*size);
    if (const Error error = reader_.read(reader_.context, path.c_str(), 0, bytes);
        error != Error::kNone) {
        return error;
    }
    const Result<layout::Index> index = layout::Index::open(bytes);
    if (!index) {
        return index.error();
    }
    auto* kept_path = reinterpret_cast<char*>(room->data() + *size);
    std::memcpy(kept_path, path.c_str(), path_size);
    return File{*index, kept_path};
}

Result<Manifest> PackFiles::read_manifest(const File& file) {
    const std::span alone(&file, 1);
    const Result<FoundRecord> found = find_name(alone, Kind::kManifest, hash_name(kManifestFile));
    if (!found) {
        return found.error();
    }
    const auto room = take(found->record->size);
    if (!room) {
        return room.error();
    }
    return open_entry<Manifest>(read(file_entry(alone, *found, *found), *room));
}

Error PackFiles::add(const File& file) {
    const std::size_t end = memory_.size() / kAlignment * kAlignment - mounts_.taken_at_end;
    if (files().size_bytes() + sizeof file > end) {
        return Error::kBufferTooSmall;
    }
    std::construct_at(reinterpret_cast<File*>(memory_.data()) + mounts_.file_count++, file);
    return Error::kNone;
}

Error PackFiles::add_build(std::string_view folder) {
    const Result<File> list = read_index(folder, kManifestFile);
    const Result<Manifest> manifest = list ? read_manifest(*list) : list.error();
    if (!manifest) {
        return manifest.error();
    }
    for (std::size_t index = 0; index < manifest->pack_count(); ++index) {
        const Result<File> file = read_index(folder, manifest->pack_file(index));
        if (!file || !manifest->is_pack(index, file->index())) {
            return file ? Error::kDamaged : file.error();
        }
        if (const Error error = add(*file); error != Error::kNone) {
            return error;
        }
    }
    if (mounts_.manifest.bytes().empty()) {
        mounts_.manifest = *manifest;
        mounts_.manifest_checksum = list->index().header().checksum;
    }
    mounts_.last_build = manifest->build();
    return Error::kNone;
}

Error PackFiles::open(std::string_view folder) {
    mounts_ = {};
    return mount_expansion(folder);
}

/// A build that is published meanwhile removes packs, or replaces the manifest between two reads.
Error PackFiles::mount_expansion(std::string_view folder) {
    const Mounts before = mounts_;
    Error error = Error::kNotFound;
    for (int attempt = 0; attempt < kOpenAttempts && error != Error::kNone; ++attempt) {
        error = add_build(folder);
        mounts_ = error == Error::kNone ? mounts_ : before;
        if (error == Error::kBufferTooSmall) {
            break;
        }
    }
    return error;
}

Error PackFiles::mount_patch(std::string_view file) {
    const Mounts before = mounts_;
    const Result<File> patch = read_index("", file);
    const Result<Manifest> manifest = patch ? read_manifest(*patch) : patch.error();
    Error error = manifest.error();
    if (manifest) {
        error = manifest->base_build() == before.last_build ? add(*patch) : Error::kOtherBuild;
    }
    if (error != Error::kNone) {
        mounts_ = before;
        return error;
    }
    mounts_.manifest = before.manifest.build() == before.last_build ? *manifest : before.manifest;
    mounts_.last_build = manifest->build();
    return Error::kNone;
}

bool PackFiles::is_outdated(std::string_view folder) const {
    const Path path(folder, kManifestFile);
    const auto header = read_from_file<layout::PackHeader>(reader_, path.c_str(), 0);
    return header && header->magic == layout::kPackMagic &&
           header->checksum != mounts_.manifest_checksum;
}

bool PackFiles::has(Kind kind, std::uint64_t id) const {
    return static_cast<bool>(find_name(files(), kind, id));
}

Result<FileEntry> PackFiles::locate(Kind kind, std::uint64_t id, std::uint64_t likely_original,
                                    std::size_t layer) const {
    const auto read_shared = [&](FoundRecord found) -> Result<SharedEntry> {
        // The index has the checksum of a shared entry's content, and so can confirm a guess at it.
        if (const auto original = find_name(files(), kind, likely_original)) {
            const SharedEntry guess{likely_original, original->record->checksum};
            if (is_content_of(*found.record, guess)) {
                return guess;
            }
        }
        const auto content =
            read_from_file<SharedEntry>(reader_, files()[found.pack].path, found.record->offset);
        return !content || is_content_of(*found.record, *content) ? content : Error::kDamaged;
    };
    const Result<FoundRecord> named = find_name(files(), kind, id, layer);
    const Result<FoundRecord> holder = named ? find_holder(files(), *named, read_shared) : named;
    return holder ? Result(file_entry(files(), *named, *holder)) : holder.error();
}

Result<FileEntry> PackFiles::find(Kind kind, std::uint64_t id) const { return locate(kind, id, 0); }

Result<FileEntry> PackFiles::find(Kind kind, std::uint64_t id, LanguageId language) const {
    const auto exists = [&](std::uint64_t it) { return has(kind, it); };
    return find(kind, LanguageFallback(manifest(), language).choose(kind, id, exists));
}

Result<Entry> PackFiles::read(const FileEntry& entry, std::span<std::byte> memory) const {
    if (memory.size() < entry.size) {
        return Error::kBufferTooSmall;
    }
    memory = memory.first(entry.size);
    const Error error = reader_.read(reader_.context, entry.path, entry.offset, memory);
    return error == Error::kNone ? Result(entry.with_bytes(memory)) : error;
}

}  // namespace kiln
