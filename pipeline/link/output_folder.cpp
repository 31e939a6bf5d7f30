#include "pipeline/link/output_folder.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/manifest.h"
#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kPackExtension = ".kpak";
constexpr std::size_t kDigitsInName = 16;
constexpr std::string_view kClaimPrefix = ".kiln-claim-";

std::string claim_of(const std::string& pack) { return std::string(kClaimPrefix) + pack; }

std::string name_ending_for(const Digest& content) {
    return fmt::format("-{}{}", content.hex().substr(0, kDigitsInName), kPackExtension);
}

bool is_named_after_its_digest(const std::string& path) try {
    return path.ends_with(name_ending_for(digest_of_file(path)));
} catch (const std::system_error&) {
    return false;
}

std::set<std::string> names_in(const std::string& folder) {
    std::set<std::string> names;
    for (const os::FolderEntry& entry : os::list_folder_if_any(folder)) {
        names.insert(entry.name);
    }
    return names;
}

std::set<std::string> packs_listed_in(const Manifest& manifest) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < manifest.pack_count(); ++index) {
        names.emplace(manifest.pack_file(index));
    }
    return names;
}

os::Pieces in_one_piece(Bytes bytes) {
    return [bytes](const auto& take) { take(bytes); };
}

}  // namespace

bool is_pack_name(std::string_view name) {
    if (!name.ends_with(kPackExtension)) {
        return false;
    }
    name.remove_suffix(kPackExtension.size());
    const std::size_t dash = name.find_last_not_of("0123456789abcdef");
    return dash != std::string_view::npos && name[dash] == '-' &&
           name.size() - dash - 1 == kDigitsInName;
}

std::optional<PublishedFile> OutputFolder::find_intact(PublishedFile file) const {
    const std::optional<os::Stamp> stamp = os::find_stamp(path_of(file.name));
    if (!stamp || (*stamp != file.stamp && digest_of_file(path_of(file.name)) != file.content)) {
        return std::nullopt;
    }
    file.stamp = *stamp;
    return file;
}

PublishedFile OutputFolder::write(PublishedFile file, const os::Pieces& pieces) const {
    if (const std::optional<PublishedFile> intact = find_intact(file)) {
        return *intact;
    }
    os::write_in_pieces(path_of(file.name), pieces, os::Durability::kOnDisk);
    file.stamp = os::stamp_of(path_of(file.name));
    return file;
}

PublishedFile OutputFolder::write(const std::string& name, const Digest& recipe,
                                  const os::Pieces& pieces) const {
    Hasher hasher;
    pieces([&](Bytes piece) { hasher.add_bytes(piece); });
    return write({name, recipe, hasher.finish()}, pieces);
}

PublishedFile OutputFolder::write_pack(const std::string& label, const Digest& recipe,
                                       Bytes bytes) const {
    const Digest content = digest_of(bytes);
    const std::string name = label + name_ending_for(content);
    claim(name);
    try {
        return write({name, recipe, content}, in_one_piece(bytes));
    } catch (const std::system_error&) {
        if (!os::find_stamp(path_of(name))) {
            remove_file(claim_of(name));
        }
        throw;
    }
}

void OutputFolder::claim(const std::string& pack) const {
    os::write_file(path_of(claim_of(pack)), {});
}

/// If the manifest is lost, the published packs are the files that are named after their digests.
void OutputFolder::claim_published_packs(const std::set<std::string>& staying) const {
    const std::string path = path_of(std::string(kManifestFile));
    const Buffer file = os::read_file_if_any(path);
    const Result<Manifest> manifest = Manifest::open_file(file);
    for (const std::string& name : manifest ? packs_listed_in(*manifest) : names_in(path_)) {
        if (is_pack_name(name) && !staying.contains(name) &&
            (manifest || is_named_after_its_digest(path_of(name)))) {
            claim(name);
        }
    }
}

PublishedFile OutputFolder::write_manifest(Bytes manifest) const {
    claim_published_packs(packs_listed_in(*Manifest::open_file(manifest)));
    return write(std::string(kManifestFile), {}, in_one_piece(manifest));
}

void OutputFolder::remove_manifest() const {
    claim_published_packs({});
    remove_file(std::string(kManifestFile));
}

void OutputFolder::remove_file(const std::string& name) const {
    if (os::find_stamp(path_of(name))) {
        os::remove_all(path_of(name));
    }
}

bool OutputFolder::has_leftovers() const {
    return std::ranges::any_of(names_in(path_), [](const std::string& name) {
        return name.starts_with(kClaimPrefix) || os::is_unfinished_file(name);
    });
}

void OutputFolder::remove_packs_except(const std::set<std::string>& kept) const {
    for (const os::FolderEntry& entry : os::list_folder(path_)) {
        const bool is_claim = entry.name.starts_with(kClaimPrefix);
        const std::string pack = is_claim ? entry.name.substr(kClaimPrefix.size()) : "";
        if (is_pack_name(pack) && !kept.contains(pack)) {
            remove_file(pack);
            if (os::find_stamp(path_of(pack))) {
                continue;  // On Windows a game may hold it. Its claim stays for a later build.
            }
        }
        if (is_claim || os::is_unfinished_file(entry.name)) {
            remove_file(entry.name);
        }
    }
}

}  // namespace kiln::pipeline
