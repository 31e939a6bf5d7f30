#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "formats/bytes/buffer.h"
#include "pipeline/job/digest.h"

namespace kiln::pipeline {

/// An object is gone, or is not what its name says. The steps that made it must run again.
class StoreDamaged : public std::runtime_error {
public:
    StoreDamaged() : std::runtime_error("an object in .kiln/store is missing or damaged") {}
};

class BundleIndex;
class BundleWriter;

/// Objects by the SHA-256 of their content, each in a file of that name or in a bundle. Any number
/// of processes may add and read objects at once.
class ObjectStore {
public:
    explicit ObjectStore(std::string folder);

    /// Stores an object, and returns its digest.
    Digest put(Bytes object) const;

    /// Stores an object whose digest the caller has checked.
    void put(Bytes object, const Digest& digest) const;

    /// Stores an object in this process's bundle if it is small, and returns its digest. That pays
    /// for many objects that no converter reads, since a reader has to load the index of them all.
    Digest put_in_bundle(Bytes object);

    /// Returns an object, after verifying it. Throws `StoreDamaged`.
    Buffer get(const Digest& digest) const;
    bool holds(const Digest& digest) const;

    struct Stored {
        Digest digest;
        std::uint64_t size = 0;
    };

    /// Returns all objects. It skips any file that is not named as one, and removes what killed
    /// writers left.
    std::vector<Stored> list() const;
    /// Removes an object that `put` stored.
    void remove(const Digest& digest) const;

    /// Removes these objects, and rewrites the bundles that hold any. No other process may be using
    /// the store. Throws `std::system_error`.
    void remove_all(std::vector<Digest> digests) const;

private:
    std::string path_of(const Digest& digest) const;

    std::optional<Buffer> read_own_file(const Digest& digest) const;

    std::string folder_;
    std::shared_ptr<BundleIndex> bundles_;
    std::shared_ptr<BundleWriter> own_bundle_;
};

}  // namespace kiln::pipeline
