#pragma once

#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "formats/pack/manifest_entry.h"
#include "pipeline/job/object_store.h"
#include "pipeline/link/output_folder.h"
#include "pipeline/link/pack_split.h"
#include "pipeline/settings/options.h"

namespace kiln::pipeline {

struct Publication {
    OutputFolder folder;
    std::span<const LinkItem> items;  ///< As `check_links` left them.
    const Options& sections;
    const ObjectStore& store;
    Digest linker;  ///< The identity of this program.
    int threads = 1;
};

/// Writes the packs that changed, and the header if it did. Renaming the manifest then moves games
/// from the old set to the new one, and the old packs are deleted. Throws `StoreDamaged` and
/// `std::system_error`, and then the old set still stands.
class Publisher {
public:
    Publisher(Publication publication, std::span<const PublishedFile> previous);

    /// The manifest tells whether the build has errors, so that it is not shipped by mistake.
    void publish(bool has_errors);

    /// After that, for items whose bytes alone have changed: writes their packs, and looks at no
    /// other. It does nothing, and answers false, if they would now be split in another way.
    bool publish_again(std::span<const LinkItem* const> changed, bool has_errors);

    /// The packs, the header and the manifest.
    const std::vector<PublishedFile>& files() const { return files_; }

private:
    std::optional<PublishedFile> find_made_from(const Digest& recipe) const;
    Digest recipe_of(const PlannedPack& pack) const;
    void write_packs(const std::vector<std::size_t>& indices);
    void open_pack(std::size_t index);
    Digest header_recipe() const;
    PublishedFile publish_header(const Buffer& manifest) const;
    Buffer make_manifest(bool has_errors) const;
    void switch_to(const Buffer& manifest);

    Publication job_;
    std::unordered_map<Digest, PublishedFile, DigestHash> previous_;
    std::vector<PlannedPack> plan_;
    std::vector<PublishedFile> files_;
    std::vector<formats::ListedPack> listed_;
    std::vector<std::shared_ptr<const void>> mappings_;
};

}  // namespace kiln::pipeline
