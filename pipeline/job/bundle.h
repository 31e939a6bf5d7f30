// Creating a file costs more than converting a small source does. So a batch of many steps appends
// its small objects to one bundle, which is a file of their bytes and a file that indexes them.
#pragma once

#include <string>
#include <vector>

#include "pipeline/job/digest.h"
#include "pipeline/os/file_parts.h"

namespace kiln::pipeline {

/// A larger object gets a file of its own.
inline constexpr std::size_t kLargestBundledObject = 32 << 10;

/// One record of a bundle's index.
struct BundledObject {
    Digest digest;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// Writes a new bundle. Each object is readable once it is added, even if the process then dies.
class BundleWriter {
public:
    /// Starts a bundle in this folder. Both functions throw `std::system_error`.
    explicit BundleWriter(const std::string& folder);

    void add(Bytes object, const Digest& digest);

private:
    std::string path_;
    os::GrowingFile index_;
    os::GrowingFile objects_;
};

/// Returns the paths of the bundles in a folder, the oldest first.
std::vector<std::string> list_bundles(const std::string& folder);

/// Returns a bundle's index, which is empty if it cannot be read.
std::vector<BundledObject> read_bundle_index(const std::string& bundle);

/// Returns an object's bytes, which are not verified, and none if they cannot be read.
Buffer read_bundled(const std::string& bundle, std::uint64_t offset, std::uint64_t size);

/// Returns how many records a bundle's index has now.
std::size_t count_bundled(const std::string& bundle);

void remove_bundle(const std::string& bundle);

}  // namespace kiln::pipeline
