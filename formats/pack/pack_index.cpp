#include "formats/pack/pack_index.h"

#include <algorithm>
#include <optional>
#include <set>
#include <stdexcept>

#include "kiln/layout/bounds.h"

namespace kiln::formats {

PackIndex::PackIndex(PackSet packs) : packs_(packs.packs()) {
    std::size_t count = 0;
    for (const Pack& pack : packs_) {
        count += pack.entry_count();
        is_hidden_.emplace_back(pack.entry_count());
    }
    if (packs_.size() > UINT16_MAX + 1) {
        throw std::length_error("there are more than 65,536 packs");
    }
    places_.reserve(count);
    for (std::size_t pack = 0; pack < packs_.size(); ++pack) {
        for (std::uint32_t index = 0; index < packs_[pack].entry_count(); ++index) {
            const Entry entry = packs_[pack].entry(index);
            places_.push_back({entry.id, entry.kind, static_cast<std::uint16_t>(pack), index});
        }
    }
    std::ranges::sort(places_);
    for (std::size_t next = 1; next < count; ++next) {
        const Place& place = places_[next - 1];
        if (have_one_name(place, places_[next])) {
            is_hidden_[place.pack][place.entry] = true;
        }
    }
}

PackIndex::Places PackIndex::places_of(Kind kind, std::uint64_t id, std::size_t pack_count) const {
    const auto first = std::ranges::lower_bound(places_, Place{id, kind});
    const auto is_wanted = [&](const Place& it) {
        return it.id == id && it.kind == kind && it.pack < pack_count;
    };
    return {first, std::find_if_not(first, places_.end(), is_wanted)};
}

/// Returns the packs that have the entry's name, or a name that it leads to by sharing.
std::vector<Pack> PackIndex::packs_involved(const Place& top, std::size_t pack_count) const {
    std::set<std::uint16_t> numbers;
    std::set<std::uint64_t> seen{top.id};
    for (std::vector<std::uint64_t> pending{top.id}; !pending.empty();) {
        const Places places = places_of(top.kind, pending.back(), pack_count);
        pending.pop_back();
        for (const Place& place : places) {
            numbers.insert(place.pack);
            if (const Entry entry = entry_at(place); entry.storage == Storage::kShared) {
                const std::uint64_t id = layout::read_record<layout::SharedEntry>(entry.bytes)->id;
                if (seen.insert(id).second) {
                    pending.push_back(id);
                }
            }
        }
    }
    std::vector<Pack> packs;
    for (const std::uint16_t number : numbers) {
        packs.push_back(packs_[number]);
    }
    return packs;
}

/// The rules for shared and removed entries stay with the loader.
Result<Entry> PackIndex::resolve(const Place& top, std::size_t pack_count) const {
    const Entry entry = entry_at(top);
    if (entry.storage != Storage::kShared && entry.storage != Storage::kRemoved) {
        return entry;
    }
    const std::vector<Pack> packs = packs_involved(top, pack_count);
    return PackSet(packs).find(top.kind, top.id);
}

Result<Entry> PackIndex::find(Kind kind, std::uint64_t id, std::size_t pack_count) const {
    const Places places = places_of(kind, id, pack_count);
    return places.empty() ? Error::kNotFound : resolve(places.back(), pack_count);
}

/// This reads each pack from front to back, which suits the processor's caches better than going by
/// id would.
void PackIndex::for_each_top(const std::function<void(const Place&, const Entry&)>& visit) const {
    for (std::size_t pack = 0; pack < packs_.size(); ++pack) {
        for (std::uint32_t index = 0; index < packs_[pack].entry_count(); ++index) {
            if (is_hidden_[pack][index]) {
                continue;
            }
            const Entry own = packs_[pack].entry(index);
            const Place place{own.id, own.kind, static_cast<std::uint16_t>(pack), index};
            if (const Result<Entry> entry = resolve(place, packs_.size())) {
                visit(place, *entry);
            }
        }
    }
}

void PackIndex::for_each(const std::function<void(const IndexedEntry&)>& visit) const {
    for_each_top([&](const Place& place, const Entry& entry) {
        visit({entry, entry_at(place).bytes.size()});
    });
}

void PackIndex::for_each_beside(
    const PackIndex& other,
    const std::function<void(const Entry&, const Result<Entry>&)>& visit) const {
    std::vector<std::vector<std::optional<Place>>> counterparts;
    for (const Pack& pack : packs_) {
        counterparts.emplace_back(pack.entry_count());
    }
    auto next = other.places_.begin();
    for (const Place& place : places_) {
        const Place last_of_name{place.id, place.kind, UINT16_MAX, UINT32_MAX};
        next = std::find_if(next, other.places_.end(),
                            [&](const Place& it) { return it > last_of_name; });
        if (next != other.places_.begin() && have_one_name(next[-1], place)) {
            counterparts[place.pack][place.entry] = next[-1];
        }
    }
    for_each_top([&](const Place& place, const Entry& entry) {
        const std::optional<Place>& found = counterparts[place.pack][place.entry];
        visit(entry, found ? other.resolve(*found, other.packs_.size()) : Error::kNotFound);
    });
}

}  // namespace kiln::formats
