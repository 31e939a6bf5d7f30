#include "pipeline/job/object_store.h"

#include "pipeline/core/os/file.h"

namespace kiln::pipeline {

std::string ObjectStore::path_of(const Digest& digest) const {
    return folder_ + "/" + digest.hex().insert(2, "/");
}

Digest ObjectStore::put(Bytes object) const {
    const Digest digest = digest_of(object);
    os::write_file(path_of(digest), object);
    return digest;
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
