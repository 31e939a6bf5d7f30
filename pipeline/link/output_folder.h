#pragma once

#include <optional>
#include <set>
#include <string>

#include "pipeline/job/digest.h"
#include "pipeline/os/file.h"

namespace kiln::pipeline {

/// A file in an output folder, as the build left it.
struct PublishedFile {
    std::string name;
    Digest recipe;  ///< The digest of all that it was made from.
    Digest content;
    os::Stamp stamp;
};

/// Whether a build would take a file of this name for one of its own.
bool is_pack_name(std::string_view name);

/// Throws `std::system_error`.
class OutputFolder {
public:
    explicit OutputFolder(std::string path) : path_(std::move(path)) {}

    const std::string& path() const { return path_; }
    std::string path_of(const std::string& name) const { return path_ + "/" + name; }

    /// Returns the file with its present stamp if it is unchanged. A stamp only spares the hashing:
    /// a copied folder has new stamps and the same files.
    std::optional<PublishedFile> find_intact(PublishedFile file) const;

    /// Leaves a file with the right content alone, so that its date does not start a compiler.
    PublishedFile write(const std::string& name, const Digest& recipe, Bytes bytes) const;
    PublishedFile write_pack(const std::string& label, const Digest& recipe, Bytes bytes) const;

    /// A pack that someone else put in the folder is not ours to delete, and stays.
    void remove_packs_except(const std::set<std::string>& kept) const;

private:
    PublishedFile write(PublishedFile file, Bytes bytes) const;

    std::string path_;
};

}  // namespace kiln::pipeline
