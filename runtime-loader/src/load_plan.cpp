#include "kiln/load_plan.h"

#include <algorithm>
#include <functional>
#include <memory>

#include "kiln/localized.h"
#include "memory_check.h"

namespace kiln {
namespace {

/// Systems read whole pages, so a smaller gap between two assets is read with them.
constexpr std::uint64_t kLargestGap = 4096;

std::uint64_t likely_original(const layout::GroupMember& member) { return member.original; }
std::uint64_t likely_original(const AssetKey& /*asset*/) { return 0; }

bool is_earlier_by_name(const PlannedAsset& a, const PlannedAsset& b) {
    return a.id != b.id ? a.id < b.id : a.entry.kind < b.entry.kind;
}

/// Compares files by the addresses of their paths. `PackFiles` keeps each path once, and puts those
/// of later files at lower addresses.
bool is_earlier_on_disk(const PlannedAsset& a, const PlannedAsset& b) {
    return a.entry.path != b.entry.path ? std::greater<>()(a.entry.path, b.entry.path)
                                        : a.entry.offset < b.entry.offset;
}

/// Gives each asset its place, and returns the number of reads. `reads` has room for one for each.
Result<std::size_t> join_into_reads(std::span<PlannedAsset> assets, PlannedRead* reads) {
    std::sort(assets.begin(), assets.end(), is_earlier_on_disk);
    std::size_t count = 0;
    PlannedRead read;
    for (PlannedAsset& asset : assets) {
        const FileEntry& entry = asset.entry;
        if (entry.path != read.path || entry.offset > read.offset + read.size + kLargestGap) {
            read = {entry.path, entry.offset, 0, align_up(read.place + read.size)};
            ++count;
        }
        const std::uint64_t size = entry.offset + entry.size - read.offset;
        if (read.place + size > SIZE_MAX - kAlignment) {
            return Error::kBufferTooSmall;
        }
        asset.place = read.place + static_cast<std::size_t>(entry.offset - read.offset);
        read.size = std::max(read.size, static_cast<std::size_t>(size));
        std::construct_at(reads + count - 1, read);
    }
    std::sort(assets.begin(), assets.end(), is_earlier_by_name);
    return count;
}

/// Keeps one of each of the `count` assets at the start of `memory`, and returns how many are left.
std::size_t drop_repeats(std::span<std::byte> memory, std::size_t count) {
    auto* assets = reinterpret_cast<PlannedAsset*>(memory.data());
    std::sort(assets, assets + count, is_earlier_by_name);
    const auto is_same = [](const PlannedAsset& a, const PlannedAsset& b) {
        return a.id == b.id && a.entry.kind == b.entry.kind;
    };
    return static_cast<std::size_t>(std::unique(assets, assets + count, is_same) - assets);
}

}  // namespace

std::size_t LoadPlan::memory_needed(std::size_t asset_count) {
    constexpr std::size_t kEach = sizeof(PlannedAsset) + sizeof(PlannedRead);
    return std::min(asset_count, SIZE_MAX / 2 / kEach) * kEach;
}

Result<LoadPlan::ListSizes> LoadPlan::measure_lists(const PackFiles& files, GroupId group) {
    ListSizes sizes;
    for (std::size_t layer = 0;; ++layer) {
        const Result<FileEntry> list = files.locate(Kind::kGroup, group.value, 0, layer);
        if (!list) {
            return layer > 0 && list.error() == Error::kNotFound ? Result(sizes) : list.error();
        }
        sizes.largest = std::max<std::size_t>(sizes.largest, list->size);
        sizes.total += list->size;
    }
}

Result<std::size_t> LoadPlan::memory_needed(const PackFiles& files, GroupId group) {
    const Result<ListSizes> sizes = measure_lists(files, group);
    if (!sizes) {
        return sizes.error();
    }
    return align_up(sizes->largest) + memory_needed(sizes->total / sizeof(layout::GroupMember));
}

template <class Member>
Result<std::size_t> LoadPlan::add_assets(const PackFiles& files, std::span<const Member> members,
                                         LanguageId language, std::span<std::byte> memory,
                                         std::size_t count) {
    if (const Error error = check_memory(memory, memory_needed(count + members.size()));
        error != Error::kNone) {
        return error;
    }
    const LanguageFallback fallback(files.manifest(), language);
    auto* assets = reinterpret_cast<PlannedAsset*>(memory.data());
    for (const Member& member : members) {
        const auto exists = [&](std::uint64_t it) { return files.has(member.kind, it); };
        const std::uint64_t chosen = fallback.choose(member.kind, member.id, exists);
        const Result<FileEntry> entry = files.locate(member.kind, chosen, likely_original(member));
        if (entry) {
            std::construct_at(assets + count++, PlannedAsset{member.id, *entry});
        } else if (entry.error() != Error::kNotFound || exists(chosen)) {
            return entry.error();
        }
    }
    return count;
}

Result<LoadPlan> LoadPlan::plan_reads(std::span<std::byte> memory, std::size_t count) {
    auto* assets = reinterpret_cast<PlannedAsset*>(memory.data());
    auto* reads = reinterpret_cast<PlannedRead*>(assets + count);
    const Result<std::size_t> read_count = join_into_reads({assets, count}, reads);
    LoadPlan plan;
    plan.assets_ = {assets, count};
    plan.reads_ = {reads, *read_count};
    return read_count ? Result(plan) : read_count.error();
}

/// Each list is read in turn to the start of the memory, and the plan follows the largest.
Result<LoadPlan> LoadPlan::make(const PackFiles& files, GroupId group, LanguageId language,
                                std::span<std::byte> memory) {
    const Result<ListSizes> sizes = measure_lists(files, group);
    if (!sizes) {
        return sizes.error();
    }
    if (const Error error = check_memory(memory, align_up(sizes->largest)); error != Error::kNone) {
        return error;
    }
    const std::span<std::byte> rest = memory.subspan(align_up(sizes->largest));
    std::size_t count = 0;
    for (std::size_t layer = 0;; ++layer) {
        const Result<FileEntry> entry = files.locate(Kind::kGroup, group.value, 0, layer);
        if (layer > 0 && entry.error() == Error::kNotFound) {
            return plan_reads(rest, count);
        }
        const auto list =
            entry ? open_entry<AssetGroup>(files.read(*entry, memory)) : entry.error();
        const Result<std::size_t> added =
            list ? add_assets(files, list->members_, language, rest, count) : list.error();
        if (!added) {
            return added.error();
        }
        count = layer > 0 ? drop_repeats(rest, *added) : *added;
        if (!list->is_addition_) {
            return plan_reads(rest, count);
        }
    }
}

Result<LoadPlan> LoadPlan::make(const PackFiles& files, std::span<const AssetKey> assets,
                                LanguageId language, std::span<std::byte> memory) {
    const Result<std::size_t> count = add_assets(files, assets, language, memory, 0);
    return count ? plan_reads(memory, *count) : count.error();
}

Error LoadPlan::read(const FileReader& reader, std::span<std::byte> memory) const {
    if (const Error error = check_memory(memory, size()); error != Error::kNone) {
        return error;
    }
    for (const PlannedRead& planned : reads_) {
        const std::span<std::byte> into = memory.subspan(planned.place, planned.size);
        if (const Error error = reader.read(reader.context, planned.path, planned.offset, into);
            error != Error::kNone) {
            return error;
        }
    }
    return Error::kNone;
}

Result<Entry> LoadedAssets::find(Kind kind, std::uint64_t id) const {
    const PlannedAsset wanted{id, {.kind = kind}};
    auto found = std::lower_bound(assets_.begin(), assets_.end(), wanted, is_earlier_by_name);
    if (found == assets_.end() || is_earlier_by_name(wanted, *found)) {
        // The frames of the sprite "walk@de" name their textures with the language.
        found = std::find_if(assets_.begin(), assets_.end(), [&](const PlannedAsset& it) {
            return it.entry.id == id && it.entry.kind == kind;
        });
    }
    if (found == assets_.end()) {
        return Error::kNotFound;
    }
    if (found->place + found->entry.size > memory_.size()) {
        return Error::kBufferTooSmall;
    }
    return found->entry.with_bytes(memory_.subspan(found->place, found->entry.size));
}

}  // namespace kiln
