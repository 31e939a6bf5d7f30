#include "pipeline/job/object_store.h"

#include <algorithm>
#include "pipeline/job/bundle_index.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

bool is_hex(const std::string& name, std::size_t size) {
    return name.size() == size && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool has_digest(const std::string& path, const Digest& digest) try {
    return digest_of_file(path) == digest;
} catch (const std::system_error&) {
    return false;
}

}  // namespace

ObjectStore::ObjectStore(std::string folder)
    : folder_(std::move(folder)), bundles_(std::make_shared<BundleIndex>(folder_ + "/bundles")) {}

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

Digest ObjectStore::put_in_bundle(Bytes object) {
    if (object.size() > kLargestBundledObject) {
        return put(object);
    }
    if (!own_bundle_) {
        own_bundle_ = std::make_shared<BundleWriter>(bundles_->folder());
    }
    const Digest digest = digest_of(object);
    own_bundle_->add(object, digest);
    return digest;
}

std::vector<ObjectStore::Stored> ObjectStore::list() const {
    std::vector<Stored> objects;
    for (const os::FolderEntry& shelf : os::list_folder_if_any(folder_)) {
        const std::string folder = folder_ + "/" + shelf.name;
        for (const os::FolderEntry& file :
             os::list_folder_if_any(is_hex(shelf.name, 2) ? folder : "")) {
            const std::optional<os::Stamp> stamp = os::find_stamp(folder + "/" + file.name);
            if (stamp && is_hex(file.name, 62)) {
                objects.push_back({Digest::from_hex(shelf.name + file.name),
                                   static_cast<std::uint64_t>(stamp->size)});
            } else if (stamp && os::is_unfinished_file(file.name)) {
                os::remove_all(folder + "/" + file.name);
            }
        }
    }
    for (const std::string& bundle : list_bundles(bundles_->folder())) {
        for (const BundledObject& object : read_bundle_index(bundle)) {
            objects.push_back({object.digest, object.size});
        }
    }
    return objects;
}

void ObjectStore::remove(const Digest& digest) const {
    const std::string path = path_of(digest);
    os::remove_all(path);
    os::remove_if_empty(std::string(folder_of(path)));
}

void ObjectStore::remove_all(std::vector<Digest> digests) const {
    std::ranges::sort(digests);
    for (const Digest& digest : digests) {
        remove(digest);
    }
    bundles_->remove(digests);
}

std::optional<Buffer> ObjectStore::read_own_file(const Digest& digest) const try {
    Buffer object = os::read_file(path_of(digest));
    return digest_of(object) == digest ? std::optional(std::move(object)) : std::nullopt;
} catch (const std::system_error&) {
    return std::nullopt;
}

Buffer ObjectStore::get(const Digest& digest) const {
    std::optional<Buffer> object = bundles_->find(digest);
    if (!object) {
        object = read_own_file(digest);
    }
    if (!object) {
        bundles_->refresh();
        object = bundles_->find(digest);
    }
    if (!object) {
        throw StoreDamaged();
    }
    return std::move(*object);
}

/// It does not look for new bundles each time, since a build may ask for a million lost objects.
bool ObjectStore::holds(const Digest& digest) const {
    if (const std::string path = path_of(digest);
        os::find_stamp(path) && has_digest(path, digest)) {
        return true;
    }
    bundles_->load();
    return bundles_->find(digest).has_value();
}

}  // namespace kiln::pipeline
