#include "pipeline/link/publish.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "formats/pack/manifest_entry.h"
#include "kiln/mapped_packs.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/os/parallel.h"
#include "pipeline/core/settings.h"
#include "pipeline/link/header.h"
#include "pipeline/link/link_checks.h"
#include "pipeline/link/merge.h"
#include "pipeline/link/pack_split.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kPackExtension = ".kpak";
constexpr std::size_t kDigitsInName = 16;

/// A pack that someone else put in the folder is not ours to delete.
bool is_pack_name(std::string_view name) {
    if (!name.ends_with(kPackExtension)) {
        return false;
    }
    name.remove_suffix(kPackExtension.size());
    const std::size_t dash = name.find_last_not_of("0123456789abcdef");
    return dash != std::string_view::npos && name[dash] == '-' &&
           name.size() - dash - 1 == kDigitsInName;
}

class MappedFiles {
public:
    MappedFiles() = default;
    MappedFiles(const MappedFiles&) = delete;
    MappedFiles& operator=(const MappedFiles&) = delete;
    ~MappedFiles() { std::ranges::for_each(mappings_, unmap_file); }

    Pack open_pack(const std::string& path) {
        const Result<Bytes> file = map_file(path.c_str());
        mappings_.push_back(*file);
        const Result<Pack> pack = file ? Pack::open(*file) : file.error();
        if (!pack) {
            throw std::runtime_error(
                fmt::format("cannot read {} back: {}", path, describe(pack.error())));
        }
        return *pack;
    }

private:
    std::vector<Bytes> mappings_;
};

class Publisher {
public:
    Publisher(const Publication& publication, std::span<const PublishedFile> previous)
        : job_(publication) {
        for (const PublishedFile& file : previous) {
            previous_.emplace(file.recipe, file);
        }
    }

    std::vector<PublishedFile> run() {
        std::vector<PublishedFile> files = publish_packs(split_into_packs(job_.items));

        MappedFiles mappings;
        std::vector<formats::ListedPack> listed;
        std::vector<Pack> packs;
        for (const PublishedFile& file : files) {
            packs.push_back(mappings.open_pack(path_of(file.name)));
            listed.push_back({file.name, packs.back()});
        }
        const LanguageId source(job_.sections.text(kSourceLanguageKey));
        const Buffer manifest = formats::write_manifest(listed, source);
        files.push_back(publish_header(*Manifest::open_file(manifest), PackSet(packs)));
        files.push_back(write(std::string(kManifestFile), {}, manifest));
        os::sync_folder(job_.folder);
        remove_others(files);
        return files;
    }

private:
    std::string path_of(const std::string& name) const { return job_.folder + "/" + name; }

    /// The stamp only spares the hashing: a copied folder has new stamps and the same files.
    std::optional<PublishedFile> find_intact(PublishedFile file) const {
        const std::optional<os::Stamp> stamp = os::find_stamp(path_of(file.name));
        if (!stamp ||
            (*stamp != file.stamp && digest_of_file(path_of(file.name)) != file.content)) {
            return std::nullopt;
        }
        file.stamp = *stamp;
        return file;
    }

    std::optional<PublishedFile> find_made_from(const Digest& recipe) const {
        const auto found = previous_.find(recipe);
        return found == previous_.end() ? std::nullopt : find_intact(found->second);
    }

    /// Leaves a file with the right content alone, so that its date does not start a compiler.
    PublishedFile write(const std::string& name, const Digest& recipe, Bytes bytes,
                        const std::optional<Digest>& content = std::nullopt) const {
        PublishedFile file{name, recipe, content ? *content : digest_of(bytes), {}};
        if (const std::optional<PublishedFile> intact = find_intact(file)) {
            return *intact;
        }
        os::write_file(path_of(name), bytes, os::Durability::kOnDisk);
        file.stamp = os::stamp_of(path_of(name));
        return file;
    }

    Digest recipe_of(const PlannedPack& pack) const {
        Hasher hasher;
        hasher.add(job_.linker).add(pack.group);
        for (const LinkItem* item : pack.items) {
            hasher.add(item->id)
                .add(static_cast<std::uint64_t>(item->output->kind))
                .add(*item->object);
        }
        return hasher.finish();
    }

    std::vector<PublishedFile> publish_packs(const std::vector<PlannedPack>& packs) const {
        std::vector<PublishedFile> files(packs.size());
        os::parallel_for(packs.size(), job_.threads, [&](std::size_t index) {
            const Digest recipe = recipe_of(packs[index]);
            files[index] = find_made_from(recipe).value_or(PublishedFile{.recipe = recipe});
        });
        std::vector<std::size_t> stale;
        for (std::size_t index = 0; index < files.size(); ++index) {
            if (files[index].name.empty()) {
                stale.push_back(index);
            }
        }
        os::parallel_for(stale.size(), job_.threads, [&](std::size_t at) {
            const int threads = std::max(1, job_.threads / static_cast<int>(stale.size()));
            files[stale[at]] = write_pack(packs[stale[at]], files[stale[at]].recipe, threads);
        });
        return files;
    }

    PublishedFile write_pack(const PlannedPack& pack, const Digest& recipe, int threads) const {
        const Buffer bytes = merge_objects(pack.items, job_.store, threads);
        const Digest content = digest_of(bytes);
        const std::string name = fmt::format(
            "{}-{}{}", pack.group, content.hex().substr(0, kDigitsInName), kPackExtension);
        return write(name, recipe, bytes, content);
    }

    /// The header depends on every name, but on the content of the strings and tables alone.
    Digest header_recipe(std::size_t pack_count) const {
        Hasher hasher;
        hasher.add(job_.linker).add(job_.sections.to_text()).add(pack_count);
        for (const LinkItem& item : job_.items) {
            hasher.add(item.id + static_cast<std::uint64_t>(item.output->kind));
            if (item.output->kind == Kind::kStrings || item.output->kind == Kind::kTable) {
                hasher.add(*item.object);
            }
        }
        return hasher.finish();
    }

    PublishedFile publish_header(const Manifest& manifest, const PackSet& packs) const {
        const Digest recipe = header_recipe(manifest.pack_count());
        if (const std::optional<PublishedFile> intact = find_made_from(recipe)) {
            return *intact;
        }
        std::optional<std::uint64_t> pinned;
        if (job_.sections.has(kBufferSizeKey)) {
            pinned = job_.sections.number(kBufferSizeKey);
        }
        return write(kHeaderFile, recipe, bytes_of(make_header(manifest, packs, pinned)));
    }

    void remove_others(const std::vector<PublishedFile>& files) const {
        std::set<std::string_view> current;
        for (const PublishedFile& file : files) {
            current.insert(file.name);
        }
        for (const os::FolderEntry& entry : os::list_folder(job_.folder)) {
            const bool is_ours = is_pack_name(entry.name) || os::is_unfinished_file(entry.name);
            if (is_ours && !entry.is_folder && !current.contains(entry.name)) {
                os::remove_all(path_of(entry.name));
            }
        }
    }

    const Publication& job_;
    std::unordered_map<Digest, PublishedFile, DigestHash> previous_;
};

}  // namespace

std::vector<PublishedFile> publish(const Publication& publication,
                                   std::span<const PublishedFile> previous) {
    return Publisher(publication, previous).run();
}

}  // namespace kiln::pipeline
