#include "pipeline/link/publish.h"

#include <fmt/format.h>

#include <algorithm>

#include "kiln/mapped_packs.h"
#include "pipeline/link/header.h"
#include "pipeline/link/merge.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {

Publisher::Publisher(Publication publication, std::span<const PublishedFile> previous)
    : job_(std::move(publication)) {
    for (const PublishedFile& file : previous) {
        previous_.emplace(file.recipe, file);
    }
}

void Publisher::publish(bool has_errors) {
    plan_ = split_into_packs(job_.items);
    files_.resize(plan_.size() + 2);
    listed_.resize(plan_.size());
    mappings_.resize(plan_.size());
    os::parallel_for(plan_.size(), job_.threads, [&](std::size_t index) {
        const Digest recipe = recipe_of(plan_[index]);
        files_[index] = find_made_from(recipe).value_or(PublishedFile{.recipe = recipe});
    });
    std::vector<std::size_t> stale;
    for (std::size_t index = 0; index < plan_.size(); ++index) {
        if (files_[index].name.empty()) {
            stale.push_back(index);
        } else {
            open_pack(index);
        }
    }
    write_packs(stale);
    const Buffer manifest = make_manifest(has_errors);
    files_[plan_.size()] = publish_header(manifest);
    switch_to(manifest);
}

bool Publisher::publish_again(std::span<const LinkItem* const> changed, bool has_errors) {
    std::set<std::size_t> stale;
    for (const LinkItem* item : changed) {
        const auto group =
            std::ranges::equal_range(plan_, group_of(*item->output), {}, &PlannedPack::group);
        if (!is_split_as_planned(group)) {
            return false;
        }
        const auto last_id = [](const PlannedPack& it) { return it.items.back()->id; };
        stale.insert(std::ranges::lower_bound(group, item->id, {}, last_id) - plan_.begin());
    }
    for (const std::size_t index : stale) {
        files_[index].recipe = recipe_of(plan_[index]);
    }
    write_packs({stale.begin(), stale.end()});
    switch_to(make_manifest(has_errors));
    return true;
}

std::optional<PublishedFile> Publisher::find_made_from(const Digest& recipe) const {
    const auto found = previous_.find(recipe);
    return found == previous_.end() ? std::nullopt : job_.folder.find_intact(found->second);
}

Digest Publisher::recipe_of(const PlannedPack& pack) const {
    Hasher hasher;
    hasher.add(job_.linker).add(pack.group);
    for (const LinkItem* item : pack.items) {
        const std::array numbers{item->id, static_cast<std::uint64_t>(item->output->kind),
                                 item->original != nullptr ? item->original->id : 0};
        hasher.add_bytes(std::as_bytes(std::span(numbers))).add(*item->object);
    }
    return hasher.finish();
}

void Publisher::write_packs(const std::vector<std::size_t>& indices) {
    os::parallel_for(indices.size(), job_.threads, [&](std::size_t at) {
        const std::size_t index = indices[at];
        const int threads = std::max(1, job_.threads / static_cast<int>(indices.size()));
        files_[index] =
            job_.folder.write_pack(file_label(plan_[index].group), files_[index].recipe,
                                   merge_objects(plan_[index].items, job_.store, threads));
        open_pack(index);
    });
}

void Publisher::open_pack(std::size_t index) {
    const std::string path = job_.folder.path_of(files_[index].name);
    const Result<Bytes> file = map_file(path.c_str());
    mappings_[index] = {file->data(),
                        [bytes = *file](const void* /*start*/) { unmap_file(bytes); }};
    const Result<Pack> pack = file ? Pack::open(*file) : file.error();
    if (!pack) {
        throw std::runtime_error(
            fmt::format("cannot read {} back: {}", path, describe(pack.error())));
    }
    listed_[index] = {files_[index].name, *pack};
}

/// The header depends on every name, but on the content of the strings and tables alone.
Digest Publisher::header_recipe() const {
    Hasher hasher;
    hasher.add(job_.linker).add(job_.sections.to_text()).add(plan_.size());
    for (const LinkItem& item : job_.items) {
        hasher.add(item.id + static_cast<std::uint64_t>(item.output->kind));
        if (item.output->kind == Kind::kStrings || item.output->kind == Kind::kTable) {
            hasher.add(*item.object);
        }
    }
    return hasher.finish();
}

PublishedFile Publisher::publish_header(const Buffer& manifest) const {
    const Digest recipe = header_recipe();
    if (const std::optional<PublishedFile> intact = find_made_from(recipe)) {
        return *intact;
    }
    std::vector<Pack> packs;
    std::ranges::transform(listed_, std::back_inserter(packs), &formats::ListedPack::pack);
    const std::string header =
        make_header(*Manifest::open_file(manifest), PackSet(packs), job_.sections);
    return job_.folder.write(kHeaderFile, recipe, bytes_of(header));
}

Buffer Publisher::make_manifest(bool has_errors) const {
    return formats::write_manifest(listed_,
                                   LanguageId(job_.sections.get(project_settings::kSourceLanguage)),
                                   has_errors ? layout::kHasErrors : 0);
}

void Publisher::switch_to(const Buffer& manifest) {
    files_.back() = job_.folder.write(std::string(kManifestFile), {}, manifest);
    os::sync_folder(job_.folder.path());
    std::set<std::string> kept;
    for (const PublishedFile& file : files_) {
        kept.insert(file.name);
    }
    job_.folder.remove_packs_except(kept);
}

}  // namespace kiln::pipeline
