#include "pipeline/link/output_folder.h"

#include <fmt/format.h>

#include "pipeline/os/folder.h"

namespace kiln::pipeline {
namespace {

constexpr std::string_view kPackExtension = ".kpak";
constexpr std::size_t kDigitsInName = 16;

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

PublishedFile OutputFolder::write(PublishedFile file, Bytes bytes) const {
    if (const std::optional<PublishedFile> intact = find_intact(file)) {
        return *intact;
    }
    os::write_file(path_of(file.name), bytes, os::Durability::kOnDisk);
    file.stamp = os::stamp_of(path_of(file.name));
    return file;
}

PublishedFile OutputFolder::write(const std::string& name, const Digest& recipe,
                                  Bytes bytes) const {
    return write({name, recipe, digest_of(bytes)}, bytes);
}

PublishedFile OutputFolder::write_pack(const std::string& label, const Digest& recipe,
                                       Bytes bytes) const {
    const Digest content = digest_of(bytes);
    return write(
        {fmt::format("{}-{}{}", label, content.hex().substr(0, kDigitsInName), kPackExtension),
         recipe, content},
        bytes);
}

void OutputFolder::remove_packs_except(const std::set<std::string>& kept) const {
    for (const os::FolderEntry& entry : os::list_folder(path_)) {
        const bool is_ours = is_pack_name(entry.name) || os::is_unfinished_file(entry.name);
        if (is_ours && !entry.is_folder && !kept.contains(entry.name)) {
            os::remove_all(path_of(entry.name));
        }
    }
}

}  // namespace kiln::pipeline
