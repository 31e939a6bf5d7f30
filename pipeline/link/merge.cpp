#include "pipeline/link/merge.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "formats/pack/piecewise.h"
#include "formats/pack/storage.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/spent_memory.h"

namespace kiln::pipeline {
namespace {

/// An object with up to this many uses is read again for each. Keeping every object that is used
/// twice would fill the memory in a project that has a copy of a large folder.
constexpr std::size_t kMostReads = 4;

}  // namespace

Merger::Merger(std::span<const Items> packs, const LinkSet& set, const ObjectStore& store)
    : set_(set), store_(store) {
    std::vector<StepIndex> uses;
    for (const Items items : packs) {
        std::ranges::transform(one_for_each_object(items), std::back_inserter(uses),
                               &LinkItem::step);
        for (const LinkItem* item : items) {
            if (const LinkItem* holder = set.stored(*item).original) {
                uses.insert(uses.end(), {item->step, holder->step});
            }
        }
    }
    std::ranges::sort(uses);
    for (auto first = uses.begin(); first != uses.end();) {
        const auto end =
            std::find_if(first, uses.end(), [&](StepIndex it) { return it != *first; });
        if (const auto count = static_cast<std::size_t>(end - first); count > kMostReads) {
            kept_[*first].uses_left = count;
        }
        first = end;
    }
}

/// Returns an item of each object that entries are copied from, in the order of their steps.
std::vector<const LinkItem*> Merger::one_for_each_object(Items items) const {
    std::vector<const LinkItem*> chosen;
    std::ranges::copy_if(items, std::back_inserter(chosen),
                         [&](const LinkItem* it) { return set_.stored(*it).original == nullptr; });
    std::ranges::sort(chosen, {}, &LinkItem::step);
    chosen.erase(std::ranges::unique(chosen, {}, &LinkItem::step).begin(), chosen.end());
    return chosen;
}

Merger::Object Merger::use_object_of(const LinkItem& item) {
    const auto read = [&] { return std::make_shared<const LoadedObject>(item, set_, store_); };
    const auto found = kept_.find(item.step);
    if (found == kept_.end()) {
        return read();
    }
    KeptObject& kept = found->second;
    const std::scoped_lock lock(kept.mutex);
    if (!kept.object) {
        kept.object = read();
    }
    return --kept.uses_left > 0 ? kept.object : std::exchange(kept.object, nullptr);
}

/// Equal checksums make it all but certain that the bytes are equal. This makes it certain.
formats::OwnedEntry Merger::share(const LinkItem& item) {
    const LinkItem& holder = *set_.stored(item).original;
    const Object own = use_object_of(item);
    const Object other = use_object_of(holder);
    const Entry original = other->entry_of(holder);
    if (!std::ranges::equal(own->entry_of(item).bytes, original.bytes)) {
        throw std::runtime_error(
            fmt::format("{} and {} have the same checksum by chance; change either slightly",
                        item.source, holder.source));
    }
    return formats::shared_entry(std::string(item.name), original);
}

Buffer Merger::merge(Items items, int threads) {
    const std::vector<const LinkItem*> firsts = one_for_each_object(items);
    std::vector<Object> objects(firsts.size());
    os::parallel_for(objects.size(), threads,
                     [&](std::size_t index) { objects[index] = use_object_of(*firsts[index]); });

    std::deque<formats::OwnedEntry> shared;
    std::vector<Entry> entries;
    for (const LinkItem* item : items) {
        if (set_.stored(*item).original != nullptr) {
            entries.push_back(shared.emplace_back(share(*item)).view());
        } else {
            const auto first = std::ranges::lower_bound(firsts, item->step, {}, &LinkItem::step);
            entries.push_back(objects[first - firsts.begin()]->entry_of(*item));
        }
    }
    // An object that no other pack needs can go as it is copied.
    const auto is_kept = [&](const LinkItem* it) { return kept_.contains(it->step); };
    return std::ranges::any_of(firsts, is_kept)
               ? formats::write_pack(std::move(entries))
               : formats::write_pack_in_pieces(std::move(entries), os::release_spent);
}

Buffer merge_objects(Merger::Items items, const LinkSet& set, const ObjectStore& store,
                     int threads) {
    return Merger({&items, 1}, set, store).merge(items, threads);
}

}  // namespace kiln::pipeline
