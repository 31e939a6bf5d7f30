#include "pipeline/link/link_set.h"

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "formats/pack/storage.h"
#include "kiln/id.h"
#include "pipeline/link/collisions.h"
#include "pipeline/names/project_paths.h"

namespace kiln::pipeline {
namespace {

bool have_same_names(const StepResult& a, const StepResult& b) {
    const auto name_of = [](const Output& it) { return std::tie(it.kind, it.name); };
    return a.object.has_value() == b.object.has_value() &&
           std::ranges::equal(a.outputs, b.outputs, {}, name_of, name_of);
}

}  // namespace

bool LinkChanges::touch(const Reads& reads, const LinkRules& rules) const {
    const auto is_read = [&](const LinkItem* it) { return reads.covers(it->kind, rules); };
    return is_all || (reads.sizes && has_new_sizes) || std::ranges::any_of(rewritten, is_read);
}

void LinkSet::reserve(std::size_t count) {
    items_.reserve(count);
    stored_.reserve(count);
}

std::uint32_t LinkSet::number_of_family(const std::string& name) {
    const auto [family, is_new] = families_.try_emplace(name, families_.size());
    if (is_new) {
        family_names_.push_back(&family->first);
    }
    return family->second;
}

void LinkSet::add_item(std::string_view source, StepIndex step, const Output& output,
                       const Digest& object) {
    items_.push_back({hash_name(output.name), text_of(names_.keep(bytes_of(output.name))), source,
                      output.kind, step, static_cast<std::uint32_t>(stored_.size()),
                      number_of_family(rules_->traits_of(output.kind).pack_family(output.name))});
    stored_.push_back({output.size, output.checksum, &object});
}

void LinkSet::add(std::string_view source, const StepResult& result) {
    if (!result.object) {
        return;
    }
    const StepIndex step = step_count_++;
    for (const Output& output : result.outputs) {
        if (output.kind != Kind::kIntermediate) {
            add_item(source, step, output, *result.object);
        }
    }
    for (const Reference& reference : result.details.references) {
        references_.push_back({&reference, source, step});
    }
}

std::vector<Diagnostic> LinkSet::finish() {
    std::vector<Diagnostic> faults = sort_and_drop_collisions(items_, rules_->yielding_extensions);
    // Later passes go through the items in order, and are quickest if their data lies in order too.
    std::vector<StoredEntry> in_order(items_.size());
    for (std::uint32_t index = 0; index < items_.size(); ++index) {
        in_order[index] = stored(items_[index]);
        items_[index].storage = index;
    }
    stored_ = std::move(in_order);
    return faults;
}

void LinkSet::keep_only(const std::vector<bool>& is_step_used) {
    std::unordered_set<StepIndex> steps;
    std::set<AssetId> assets;
    std::erase_if(items_, [&](const LinkItem& item) {
        if (!is_step_used[item.step]) {
            steps.insert(item.step);
            assets.insert({item.kind, hash_name(without_language(item.name))});
        }
        return !is_step_used[item.step];
    });
    for (LinkReference& it : references_) {
        std::string_view name = it.reference->name;
        const bool asks_for_languages = name.ends_with(kInEachLanguage);
        name.remove_suffix(asks_for_languages ? kInEachLanguage.size() : 0);
        it.is_left_out =
            steps.contains(it.step) ||
            (asks_for_languages && assets.contains({it.reference->kind, hash_name(name)}));
    }
}

void LinkSet::move_to_family(std::span<const LinkItem* const> items, const std::string& family) {
    const std::uint32_t number = number_of_family(family);
    for (const LinkItem* item : items) {
        items_[item - items_.data()].family = number;
    }
}

void LinkSet::add_own_entries(std::span<const formats::OwnedEntry> entries) {
    const auto count_before = static_cast<std::ptrdiff_t>(items_.size());
    for (const formats::OwnedEntry& entry : entries) {
        const StepIndex step = step_count_++;
        OwnObject& object = own_objects_[step];
        object.bytes = formats::write_pack(std::span(&entry, 1));
        object.digest = digest_of(object.bytes);
        add_item(kSettingsFile, step, outputs_of(*Pack::open(object.bytes)).at(0), object.digest);
    }
    const auto key = [](const LinkItem& it) { return std::pair(it.id, it.kind); };
    std::ranges::sort(items_.begin() + count_before, items_.end(), {}, key);
    std::ranges::inplace_merge(items_, items_.begin() + count_before, {}, key);
    share_equal_entries();
}

const Buffer* LinkSet::own_object_of(const LinkItem& item) const {
    const auto found = own_objects_.find(item.step);
    return found != own_objects_.end() ? &found->second.bytes : nullptr;
}

void LinkSet::share_equal_entries() {
    // A hash table of the first item that has each kind and checksum, with open addressing.
    std::vector<const LinkItem*> firsts(std::bit_ceil(2 * items_.size()));
    const auto slot_of = [&](const LinkItem& item) -> const LinkItem*& {
        const std::uint64_t checksum = stored(item).checksum;
        for (std::uint64_t place = checksum;; ++place) {
            const LinkItem*& slot = firsts[place & (firsts.size() - 1)];
            if (slot == nullptr ||
                (stored(*slot).checksum == checksum && slot->kind == item.kind)) {
                return slot;
            }
        }
    };
    for (const LinkItem& item : items_) {
        StoredEntry& entry = stored_[item.storage];
        if (formats::may_be_shared(item.kind, entry.size) && traits(item).is_shareable(item.name)) {
            const LinkItem*& first = slot_of(item);
            entry.original = first;
            first = first != nullptr ? first : &item;
        }
    }
}

bool LinkSet::replace(const StepResult& old, std::string_view source, const StepResult& now,
                      LinkChanges& changes) {
    if (!have_same_names(old, now) || old.details.references != now.details.references) {
        return false;
    }
    if (!old.object || !now.object) {
        return true;  // Neither has anything in the set.
    }
    for (const Output& output : now.outputs) {
        const LinkItem* found = find(output.kind, output.name);
        if (found == nullptr || stored(*found).object != &*old.object) {
            continue;  // It is not published, or it lost a collision.
        }
        LinkItem& item = items_[found - items_.data()];
        item.source = source;
        StoredEntry& entry = stored_[item.storage];
        changes.has_new_sizes = changes.has_new_sizes || entry.size != output.size;
        entry = {output.size, output.checksum, &*now.object, entry.original};
        if (old.object != now.object) {
            changes.rewritten.push_back(&item);
        }
    }
    if (!now.details.references.empty()) {
        auto place = std::ranges::find(references_, old.details.references.data(),
                                       &LinkReference::reference);
        for (const Reference& reference : now.details.references) {
            *place = {&reference, source, place->step, place->is_left_out};
            ++place;
        }
    }
    return true;
}

bool LinkSet::affects_sharing(std::span<const LinkItem* const> rewritten) const {
    const std::unordered_set<const LinkItem*> changed(rewritten.begin(), rewritten.end());
    std::unordered_map<std::uint64_t, int> holders_by_checksum;
    for (const LinkItem* item : rewritten) {
        if (stored(*item).original != nullptr) {
            return true;
        }
        holders_by_checksum[stored(*item).checksum] = 0;
    }
    return std::ranges::any_of(stored_, [&](const StoredEntry& entry) {
        const auto holders = holders_by_checksum.find(entry.checksum);
        const bool is_equal = holders != holders_by_checksum.end() && ++holders->second > 1;
        return is_equal || (entry.original != nullptr && changed.contains(entry.original));
    });
}

const LinkItem* LinkSet::find(Kind kind, std::string_view name) const {
    for (const LinkItem& item :
         std::ranges::equal_range(items_, hash_name(name), {}, &LinkItem::id)) {
        if (item.kind == kind) {
            return &item;
        }
    }
    return nullptr;
}

}  // namespace kiln::pipeline
