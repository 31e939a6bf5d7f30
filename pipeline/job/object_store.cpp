#include "pipeline/job/object_store.h"

#include "pipeline/names/asset_name.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

bool is_hex(const std::string& name, std::size_t size) {
    return name.size() == size && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

std::vector<os::FolderEntry> entries_of(const std::string& folder) {
    return os::is_folder(folder) ? os::list_folder(folder) : std::vector<os::FolderEntry>();
}

}  // namespace

std::string ObjectStore::path_of(const Digest& digest) const {
    return folder_ + "/" + digest.hex().insert(2, "/");
}

Digest ObjectStore::put(Bytes object) const {
    const Digest digest = digest_of(object);
    put(object, digest);
    return digest;
}

void ObjectStore::put(Bytes object, const Digest& digest) const {
    os::write_file(path_of(digest), object);
}

std::vector<ObjectStore::Stored> ObjectStore::list() const {
    std::vector<Stored> objects;
    for (const os::FolderEntry& shelf : entries_of(folder_)) {
        const std::string folder = folder_ + "/" + shelf.name;
        for (const os::FolderEntry& file : entries_of(is_hex(shelf.name, 2) ? folder : "")) {
            const std::optional<os::Stamp> stamp = os::find_stamp(folder + "/" + file.name);
            if (stamp && is_hex(file.name, 62)) {
                objects.push_back({Digest::from_hex(shelf.name + file.name),
                                   static_cast<std::uint64_t>(stamp->size)});
            } else if (stamp && os::is_unfinished_file(file.name)) {
                os::remove_all(folder + "/" + file.name);
            }
        }
    }
    return objects;
}

void ObjectStore::remove(const Digest& digest) const {
    const std::string path = path_of(digest);
    os::remove_all(path);
    os::remove_if_empty(std::string(folder_of(path)));
}

Buffer ObjectStore::get(const Digest& digest) const {
    try {
        if (Buffer object = os::read_file(path_of(digest)); digest_of(object) == digest) {
            return object;
        }
    } catch (const std::system_error&) {
        throw StoreDamaged();
    }
    throw StoreDamaged();
}

bool ObjectStore::holds(const Digest& digest) const {
    try {
        return digest_of_file(path_of(digest)) == digest;
    } catch (const std::system_error&) {
        return false;
    }
}

}  // namespace kiln::pipeline
