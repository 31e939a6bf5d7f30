#pragma once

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

/// Files named by the SHA-256 of their content. Any number of processes may use it at once.
class ObjectStore {
public:
    explicit ObjectStore(std::string folder) : folder_(std::move(folder)) {}

    /// Stores an object, and returns its digest.
    Digest put(Bytes object) const;

    /// Stores an object whose digest the caller has checked.
    void put(Bytes object, const Digest& digest) const;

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
    void remove(const Digest& digest) const;

private:
    std::string path_of(const Digest& digest) const;

    std::string folder_;
};

}  // namespace kiln::pipeline
