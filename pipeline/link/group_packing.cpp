#include "pipeline/link/group_packing.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "formats/pack/entry_builder.h"
#include "kiln/group.h"
#include "pipeline/link/pack_split.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// Fewer entries than this get no pack of their own, since that would save a game few reads and
/// slow each search. They are packed with the first group that loads them.
constexpr std::size_t kFewestOfAFamily = 8;

/// Tells which groups load each item. Items that the same groups load have the same audience.
class Audiences {
public:
    using Number = std::uint32_t;

    explicit Audiences(const LinkSet& set) : set_(set), numbers_(set.items().size()) {}

    /// Starts the next group. Its name must outlive this object.
    void start_group(std::string_view name) {
        group_ = name;
        widened_.clear();
        first_of_group_ = static_cast<Number>(audiences_.size());
    }

    /// Notes that the current group loads an item.
    void add(const LinkItem& item) {
        Number& number = numbers_[&item - set_.items().data()];
        if (number >= first_of_group_) {
            return;
        }
        const auto [wider, is_new] = widened_.try_emplace(number, audiences_.size());
        if (is_new) {
            const Audience old = audiences_[number];
            audiences_.push_back({number == kNobody ? group_ : old.first_group,
                                  hash_name(group_, old.hash), number != kNobody});
        }
        number = wider->second;
    }

    Number of(const LinkItem& item) const { return numbers_[&item - set_.items().data()]; }

    /// Returns the family for so many entries of one audience and language.
    std::string family_of(Number number, std::string_view language, std::size_t count) const {
        const Audience& audience = audiences_[number];
        const std::string first(audience.first_group);
        if (count < kFewestOfAFamily) {
            return labelled_family(file_label(first), first + "@");
        }
        return audience.is_several
                   ? labelled_family("shared", fmt::format("{:016x}@{}", audience.hash, language))
                   : labelled_family(file_label(first), fmt::format("{}@{}", first, language));
    }

    static constexpr Number kNobody = 0;

private:
    struct Audience {
        std::string_view first_group;
        std::uint64_t hash = 0;  ///< Of the names of all its groups.
        bool is_several = false;
    };

    const LinkSet& set_;
    std::vector<Number> numbers_;  ///< By item.
    std::vector<Audience> audiences_{1};
    std::string_view group_;
    Number first_of_group_ = 0;
    std::unordered_map<Number, Number> widened_;  ///< Each audience with the current group added.
};

using ItemsByNode = std::vector<std::vector<const LinkItem*>>;
using NamesByNode = std::multimap<GraphNode, std::string_view>;

/// Returns the names with a language that each step refers to, as a menu's table may to "flag@de".
/// A game loads these in every language. The frames of "walk@de" are needed only along with it.
NamesByNode find_names_with_language(const LinkSet& set, const ItemsByNode& items_by_node) {
    NamesByNode names;
    for (const LinkReference& it : set.references()) {
        const std::string_view language = language_of_asset(it.reference->name);
        const auto is_gathered_for_it = [&](const LinkItem* item) {
            return set.traits(*item).is_gathered && language_of_asset(item->name) == language;
        };
        if (!language.empty() && it.step < items_by_node.size() &&
            std::ranges::none_of(items_by_node[it.step], is_gathered_for_it)) {
            names.emplace(it.step, it.reference->name);
        }
    }
    return names;
}

/// Returns the ids in the base's list of a group, which an expansion's new list keeps.
std::set<std::uint64_t> ids_in_base(const LinkView& view, std::string_view group_name) {
    std::set<std::uint64_t> ids;
    if (const Entry* entry = view.find_in_base(Kind::kGroup, group_name)) {
        const AssetGroup group = *open_entry<AssetGroup>(view.content_of(*entry));
        for (std::size_t index = 0; index < group.asset_count(); ++index) {
            ids.insert(group.asset(index).id);
        }
    }
    return ids;
}

/// Gathers one group's members.
class MemberList {
public:
    MemberList(std::span<const GraphNode> nodes, const NamesByNode& names_with_language,
               std::set<std::uint64_t> ids_in_base)
        : exact_ids_(std::move(ids_in_base)) {
        for (const GraphNode node : nodes) {
            for (auto [it, end] = names_with_language.equal_range(node); it != end; ++it) {
                exact_ids_.insert(hash_name(it->second));
            }
        }
    }

    void add(Kind kind, std::string_view name, const LinkItem* original) {
        const std::uint64_t original_id = original != nullptr ? original->id : 0;
        members_.push_back({hash_name(without_language(name)), original_id, kind});
        if (exact_ids_.contains(hash_name(name))) {
            members_.push_back({hash_name(name), original_id, kind});
        }
    }

    std::vector<layout::GroupMember> take() { return std::move(members_); }

private:
    std::set<std::uint64_t> exact_ids_;  ///< These are members with their languages too.
    std::vector<layout::GroupMember> members_;
};

/// An asset's languages are one member, which keeps the original of any of them.
formats::OwnedEntry group_entry(std::string name, std::vector<layout::GroupMember> members,
                                bool is_addition) {
    using layout::GroupMember;
    const auto key = [](const GroupMember& it) { return std::tuple(it.id, it.kind); };
    std::ranges::sort(members, {},
                      [&](const GroupMember& it) { return std::pair(key(it), ~it.original); });
    members.erase(std::ranges::unique(members, {}, key).begin(), members.end());
    auto builder = formats::EntryBuilder::with_header<layout::GroupHeader>();
    const layout::GroupHeader header{builder.add(members), is_addition ? 1U : 0U};
    return builder.finish<AssetGroup>(std::move(name), header);
}

/// A language's assets lie apart, so that those of other languages leave no gaps.
void move_into_families(const Audiences& audiences, LinkSet& set) {
    std::map<std::pair<Audiences::Number, std::string_view>, std::vector<const LinkItem*>> parts;
    for (const LinkItem& item : set.items()) {
        const EntryTraits& traits = set.traits(item);
        if (audiences.of(item) != Audiences::kNobody && !traits.is_part_of_language(item.name)) {
            parts[{audiences.of(item), traits.language(item.name)}].push_back(&item);
        }
    }
    std::map<std::string, std::vector<const LinkItem*>> families;
    for (const auto& [part, items] : parts) {
        auto& family = families[audiences.family_of(part.first, part.second, items.size())];
        family.insert(family.end(), items.begin(), items.end());
    }
    for (const auto& [name, items] : families) {
        if (items.size() > 1) {  // One entry takes one read wherever it lies.
            set.move_to_family(items, name);
        }
    }
}

}  // namespace

void pack_groups(const LinkView& view, const Groups& groups, const ReferenceGraph& graph,
                 LinkSet& set) {
    ItemsByNode items_by_node(graph.edges().size());
    for (const LinkItem& item : set.items()) {
        items_by_node[ReferenceGraph::node_of(item)].push_back(&item);
    }
    const NamesByNode names_with_language = find_names_with_language(set, items_by_node);
    Audiences audiences(set);
    std::vector<formats::OwnedEntry> lists;
    for (const auto& [name, nodes] : groups.reaches) {
        audiences.start_group(name);
        MemberList members(nodes, names_with_language, ids_in_base(view, name));
        for (const GraphNode node : nodes) {
            if (const Entry* entry = graph.base_entry_of(node)) {
                members.add(entry->kind, entry->name, nullptr);
            }
            for (const LinkItem* item : items_by_node[node]) {
                const LinkItem* original = set.stored(*item).original;
                members.add(item->kind, item->name, original);
                audiences.add(*item);
                audiences.add(original != nullptr ? *original : *item);
            }
        }
        lists.push_back(group_entry(name, members.take(), groups.extended.contains(name)));
    }
    move_into_families(audiences, set);
    set.add_own_entries(lists);
}

}  // namespace kiln::pipeline
