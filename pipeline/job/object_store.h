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

    Digest put(Bytes object) const;

    /// For bytes whose digest has been checked.
    void put(Bytes object, const Digest& digest) const;

    /// Verifies what it reads, and throws `StoreDamaged`.
    Buffer get(const Digest& digest) const;
    bool holds(const Digest& digest) const;

    struct Stored {
        Digest digest;
        std::uint64_t size = 0;
    };

    /// Passes over any file that is not named as an object. Removes what killed writers left.
    std::vector<Stored> list() const;
    void remove(const Digest& digest) const;

private:
    std::string path_of(const Digest& digest) const;

    std::string folder_;
};

}  // namespace kiln::pipeline
