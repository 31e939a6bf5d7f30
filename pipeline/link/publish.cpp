#include "pipeline/link/publish.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "kiln/mapped_packs.h"
#include "pipeline/link/header.h"
#include "pipeline/link/language_hints.h"
#include "pipeline/link/merge.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/path.h"
#include "pipeline/settings/settings.h"

namespace kiln::pipeline {
namespace {

/// A watcher publishes the same languages again and again.
std::vector<formats::LanguageHints> remembered_language_hints(
    const std::vector<std::string>& tags) {
    static std::vector<std::string> last_tags;
    static std::vector<formats::LanguageHints> hints;
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    if (tags != last_tags) {
        hints = make_language_hints(tags);
        last_tags = tags;
    }
    return hints;
}

}  // namespace

Publisher::Publisher(Publication publication, std::vector<PublishedFile> previous)
    : job_(std::move(publication)), files_(std::move(previous)) {}

void Publisher::publish(const LinkChanges& changes, bool has_errors) {
    const bool keeps_plan =
        !changes.is_all && !plan_.empty() && is_split_the_same(changes.rewritten);
    write_packs(keeps_plan ? plan_packs_of(changes.rewritten) : plan_all_packs());
    const Buffer manifest = make_manifest(has_errors);
    if (job_.is_live) {
        switch_to(manifest);
    }
    if (!keeps_plan || changes_header(changes)) {
        publish_header(manifest);
    }
    if (!job_.is_live) {
        switch_to(manifest);
    }
    remove_old_packs();
}

Publisher::PackIndices Publisher::plan_all_packs() {
    header_parts_.reset();
    previous_.clear();
    for (const PublishedFile& file : files_) {
        previous_.emplace(file.recipe, file);
    }
    plan_ = split_into_packs(job_.set);
    files_.resize(plan_.size() + 2);
    listed_.resize(plan_.size());
    mappings_.resize(plan_.size());
    os::parallel_for(plan_.size(), job_.threads, [&](std::size_t index) {
        const Digest recipe = recipe_of(plan_[index]);
        files_[index] = find_made_from(recipe).value_or(PublishedFile{.recipe = recipe});
    });

    PackIndices stale;
    for (std::size_t index = 0; index < plan_.size(); ++index) {
        if (files_[index].name.empty()) {
            stale.push_back(index);
        } else {
            open_pack(index);
        }
    }
    return stale;
}

std::span<const PlannedPack> Publisher::family_of(const LinkItem& item) const {
    return std::ranges::equal_range(plan_, job_.set.family_of(item), {}, &PlannedPack::family);
}

bool Publisher::is_split_the_same(std::span<const LinkItem* const> rewritten) const {
    std::set<const PlannedPack*> checked;
    return std::ranges::all_of(rewritten, [&](const LinkItem* item) {
        const std::span<const PlannedPack> family = family_of(*item);
        return !checked.insert(family.data()).second || is_split_as_planned(family, job_.set);
    });
}

Publisher::PackIndices Publisher::plan_packs_of(std::span<const LinkItem* const> rewritten) {
    std::set<std::size_t> stale;
    for (const LinkItem* item : rewritten) {
        const std::span<const PlannedPack> family = family_of(*item);
        const auto last_id = [](const PlannedPack& it) { return it.items.back()->id; };
        stale.insert(&*std::ranges::lower_bound(family, item->id, {}, last_id) - plan_.data());
    }
    for (const std::size_t index : stale) {
        files_[index].recipe = recipe_of(plan_[index]);
    }
    return PackIndices(stale.begin(), stale.end());
}

std::optional<PublishedFile> Publisher::find_made_from(const Digest& recipe) const {
    const auto found = previous_.find(recipe);
    return found == previous_.end() ? std::nullopt : job_.folder.find_intact(found->second);
}

Digest Publisher::recipe_of(const PlannedPack& pack) const {
    struct Ingredient {
        std::uint64_t id = 0;
        std::uint64_t kind = 0;
        std::uint64_t original = 0;
        Digest object;
    };
    static_assert(std::has_unique_object_representations_v<Ingredient>);
    // The objects' digests lie far apart, so gathering them first is quicker than hashing each.
    std::vector<Ingredient> ingredients;
    ingredients.reserve(pack.items.size());
    for (const LinkItem* item : pack.items) {
        const StoredEntry& stored = job_.set.stored(*item);
        ingredients.push_back({item->id, static_cast<std::uint64_t>(item->kind),
                               stored.original != nullptr ? stored.original->id : 0,
                               *stored.object});
    }
    Hasher hasher;
    hasher.add(job_.linker).add(label_of_family(pack.family));
    return hasher.add_bytes(std::as_bytes(std::span(ingredients))).finish();
}

void Publisher::write_packs(const PackIndices& indices) {
    std::vector<Merger::Items> packs;
    for (const std::size_t index : indices) {
        packs.emplace_back(plan_[index].items);
    }
    Merger merger(packs, job_.set, job_.store);
    os::parallel_for(indices.size(), job_.threads, [&](std::size_t at) {
        const std::size_t index = indices[at];
        const int threads = std::max(1, job_.threads / static_cast<int>(indices.size()));
        files_[index] =
            job_.folder.write_pack(label_of_family(plan_[index].family), files_[index].recipe,
                                   merger.merge(packs[at], threads));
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
    if (!listed_[index].needs_its_bytes()) {
        mappings_[index].reset();
    }
}

bool Publisher::changes_header(const LinkChanges& changes) const {
    const LinkRules& rules = job_.set.rules();
    return std::ranges::any_of(
        rules.header_parts, [&](const HeaderPart& it) { return changes.touch(it.reads, rules); });
}

/// The header depends on every name, but only on the bytes that its parts read.
Digest Publisher::header_recipe() const {
    Hasher hasher;
    hasher.add(job_.linker).add(job_.settings.sections.to_text()).add(plan_.size());
    hasher.add(job_.base != nullptr ? job_.base->manifest().build() : 0);
    const LinkRules& rules = job_.set.rules();
    std::set<Kind> read_kinds;
    for (const Kind kind : all_kinds()) {
        const auto reads_it = [&](const HeaderPart& it) {
            return it.reads.sizes || it.reads.covers(kind, rules);
        };
        if (std::ranges::any_of(rules.header_parts, reads_it)) {
            read_kinds.insert(kind);
        }
    }
    for (const LinkItem& item : job_.set.items()) {
        hasher.add(item.id + static_cast<std::uint64_t>(item.kind));
        if (read_kinds.contains(item.kind)) {
            hasher.add(*job_.set.stored(item).object);
        }
    }
    return hasher.finish();
}

void Publisher::publish_header(const Buffer& manifest_file) {
    PublishedFile& file = files_[plan_.size()];
    const Digest recipe = header_recipe();
    if (const std::optional<PublishedFile> intact = find_made_from(recipe)) {
        file = *intact;
        header_parts_.reset();
        return;
    }
    const Manifest manifest = *Manifest::open_file(manifest_file);
    LinkInputs inputs(job_.set, job_.settings, job_.store, job_.base);
    Header header = start_header(manifest, inputs);
    Hasher hasher;
    header.write([&](Bytes piece) { hasher.add_bytes(piece); });
    if (const Digest parts = hasher.finish(); std::exchange(header_parts_, parts) == parts) {
        file.recipe = recipe;
        return;
    }
    add_asset_ids(header, inputs);
    file = job_.folder.write(kHeaderFile, recipe, [&](const auto& take) { header.write(take); });
}

Buffer Publisher::make_manifest(bool has_errors) const {
    return formats::write_manifest(
        listed_, LanguageId(job_.settings.sections.get(project_settings::kSourceLanguage)),
        has_errors ? layout::kHasErrors : 0, file_name(job_.folder.path()),
        remembered_language_hints);
}

void Publisher::switch_to(const Buffer& manifest) {
    files_.back() = job_.folder.write_manifest(manifest);
    os::sync_folder(job_.folder.path());
}

void Publisher::remove_old_packs() const {
    std::set<std::string> kept;
    for (const PublishedFile& file : files_) {
        kept.insert(file.name);
    }
    job_.folder.remove_packs_except(kept);
}

}  // namespace kiln::pipeline
