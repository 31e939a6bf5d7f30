#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/core/options.h"
#include "pipeline/core/os/file.h"
#include "pipeline/job/object_store.h"
#include "pipeline/link/link_set.h"

namespace kiln::pipeline {

/// A file in an output folder, as the build left it.
struct PublishedFile {
    std::string name;
    Digest recipe;  ///< Of all that it was made from.
    Digest content;
    os::Stamp stamp;
};

struct Publication {
    std::string folder;
    std::span<const LinkItem> items;  ///< As `check_links` left them.
    const Options& sections;
    const ObjectStore& store;
    Digest linker;  ///< The identity of this program.
    int threads = 1;
};

/// Writes the packs that changed, and the header if it did. Renaming the manifest then moves games
/// from the old set to the new one, and the old packs are deleted. Throws `StoreDamaged` and
/// `std::system_error`, and then the old set still stands.
std::vector<PublishedFile> publish(const Publication& publication,
                                   std::span<const PublishedFile> previous);

}  // namespace kiln::pipeline
