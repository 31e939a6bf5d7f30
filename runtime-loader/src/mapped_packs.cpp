#include "kiln/mapped_packs.h"

#include <algorithm>
#include <array>

namespace kiln {
namespace {

/// Each further attempt takes a whole build that was published during the one before.
constexpr int kOpenAttempts = 8;

Result<Bytes> map_in_folder(std::string_view folder, std::string_view file) {
    std::array<char, 4096> path{};
    if (folder.size() + 1 + file.size() >= path.size()) {
        return Error::kBufferTooSmall;
    }
    char* end = std::copy(folder.begin(), folder.end(), path.data());
    if (!folder.empty()) {
        *end++ = '/';
    }
    std::copy(file.begin(), file.end(), end);
    return map_file(path.data());
}

}  // namespace

Error MappedPacks::open(std::string_view folder) {
    Error error = Error::kNotFound;
    for (int attempt = 0; attempt < kOpenAttempts && error == Error::kNotFound; ++attempt) {
        close();
        error = map_manifest(folder);
        if (error == Error::kNone) {
            error = map_packs(folder);
        }
    }
    if (error != Error::kNone) {
        close();
    }
    return error;
}

void MappedPacks::close() {
    for (Pack& pack : slots_.first(mapped_count_)) {
        unmap_file(pack.bytes());
        pack = {};
    }
    unmap_file(manifest_file_);
    mapped_count_ = 0;
    manifest_file_ = {};
    manifest_ = {};
}

Error MappedPacks::map_manifest(std::string_view folder) {
    const Result<Bytes> file = map_in_folder(folder, kManifestFile);
    if (!file) {
        return file.error();
    }
    manifest_file_ = *file;
    const Result<Manifest> manifest = Manifest::open_file(*file);
    manifest_ = *manifest;
    return manifest.error();
}

Error MappedPacks::map_packs(std::string_view folder) {
    if (manifest_.pack_count() > slots_.size()) {
        return Error::kBufferTooSmall;
    }
    for (std::size_t index = 0; index < manifest_.pack_count(); ++index) {
        const Result<Bytes> file = map_in_folder(folder, manifest_.pack_file(index));
        if (!file) {
            return file.error();
        }
        const Result<Pack> pack = manifest_.open_pack(index, *file);
        if (!pack) {
            unmap_file(*file);
            return pack.error();
        }
        slots_[mapped_count_++] = *pack;
    }
    return Error::kNone;
}

}  // namespace kiln
