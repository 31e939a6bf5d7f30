#include "pipeline/link/budgets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "pipeline/link/groups.h"
#include "pipeline/link/pack_split.h"
#include "pipeline/link/reference_graph.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/unicode.h"
#include "pipeline/settings/byte_size.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kListedContributors = 5;

struct IsLarger {
    bool operator()(const SizedEntry& a, const SizedEntry& b) const {
        return std::tuple(b.bytes, a.id, a.kind) < std::tuple(a.bytes, b.id, b.kind);
    }
};

/// The pack and the language that a limit holds for. Each is empty unless the budget goes by it.
struct PartName {
    std::string pack;
    std::string language;

    friend auto operator<=>(const PartName&, const PartName&) = default;
};

/// The size of some entries, and the largest few of them in order.
struct Tally {
    std::uint64_t bytes = 0;
    std::vector<SizedEntry> largest;

    void add(const SizedEntry& entry) {
        bytes += entry.bytes;
        largest.insert(std::ranges::upper_bound(largest, entry, IsLarger()), entry);
        largest.resize(std::min(largest.size(), kListedContributors));
    }
};

using Tallies = std::map<PartName, Tally>;

/// The sum of tallies that come and go.
class RunningTallies {
public:
    void add(const Tallies& tallies) {
        for (const auto& [name, tally] : tallies) {
            Sum& sum = sums_[name];
            ++sum.terms;
            sum.bytes += tally.bytes;
            sum.largest.insert(tally.largest.begin(), tally.largest.end());
        }
    }

    void remove(const Tallies& tallies) {
        for (const auto& [name, tally] : tallies) {
            Sum& sum = sums_[name];
            sum.bytes -= tally.bytes;
            for (const SizedEntry& entry : tally.largest) {
                sum.largest.erase(entry);
            }
            if (--sum.terms == 0) {
                sums_.erase(name);
            }
        }
    }

    Tallies total() const {
        Tallies tallies;
        for (const auto& [name, sum] : sums_) {
            const auto count = std::min(sum.largest.size(), kListedContributors);
            const auto first = sum.largest.begin();
            tallies[name] = {sum.bytes, {first, std::next(first, static_cast<int>(count))}};
        }
        return tallies;
    }

private:
    struct Sum {
        std::size_t terms = 0;
        std::uint64_t bytes = 0;
        std::set<SizedEntry, IsLarger> largest;
    };

    std::map<PartName, Sum> sums_;
};

/// Returns one level for each source, in the order of the sources.
std::vector<const LinkItem*> levels_matching(const Glob& pattern, const LinkView& view) {
    std::map<std::string_view, const LinkItem*> by_source;
    for (const LinkItem& item : view.items()) {
        if (view.rules().traits_of(item.kind).is_level && pattern.matches(item.name)) {
            by_source.emplace(item.source, &item);
        }
    }
    std::vector<const LinkItem*> levels;
    for (const auto& [source, level] : by_source) {
        levels.push_back(level);
    }
    return levels;
}

class Budget {
public:
    Budget(const LinkView& view, std::string name) : view_(view), name_(std::move(name)) {}

    bool holds_for(const Target& target) const {
        const auto platform = sections().get(project_settings::kBudgetPlatform, name_);
        return (!platform || platform->matches(target.platform)) &&
               variant_.value_or(target.variant) == target.variant;
    }

    /// The graph is made if the budget needs it, and is then kept for the next.
    void measure(const Target& target, std::optional<ReferenceGraph>& graph,
                 std::vector<BudgetUse>& uses) const {
        const std::size_t count_before = uses.size();
        if (const auto level = sections().get(project_settings::kBudgetLevel, name_)) {
            measure_levels(levels_matching(*level, view_), graph ? *graph : graph.emplace(view_),
                           uses);
        } else {
            measure_whole(uses);
        }
        // A variant may well lack the levels of the whole game.
        if (uses.size() == count_before && variant_.value_or("") == target.variant) {
            uses.push_back({name_});
        }
    }

private:
    const Options& sections() const { return view_.settings().sections; }

    void measure_whole(std::vector<BudgetUse>& uses) const {
        Tallies tallies;
        if (!pack_ && !language_) {
            tallies[{}] = {};
        }
        for (const LinkItem& item : view_.items()) {
            count({item.name, item.kind, item.id, view_.size_of(item)}, tallies);
        }
        for (const auto& [part, tally] : tallies) {
            uses.push_back(use_by(part, nullptr, tally));
        }
    }

    void measure_levels(const std::vector<const LinkItem*>& levels, ReferenceGraph& graph,
                        std::vector<BudgetUse>& uses) const {
        std::vector<GraphNode> starts(levels.size());
        std::ranges::transform(levels, starts.begin(),
                               [](const LinkItem* it) { return ReferenceGraph::node_of(*it); });
        const std::set<GraphNode> grouped = find_grouped_levels(view_, graph);
        const std::vector<Tallies> tallies = tally_levels(graph, starts, grouped);
        std::vector<Tallies> without_mentions;
        for (std::size_t level = 0; level < levels.size(); ++level) {
            for (const auto& [part, tally] : tallies[level]) {
                BudgetUse& use = uses.emplace_back(use_by(part, levels[level], tally));
                if (use.bytes <= use.limit || grouped.contains(starts[level])) {
                    continue;
                }
                if (without_mentions.empty()) {
                    without_mentions = tally_reaches(graph, graph.edges(), starts);
                }
                use.is_only_at_risk = without_mentions[level][part].bytes <= use.limit;
            }
        }
    }

    /// Returns for each level the sum of all that it refers to or mentions. A door to the next
    /// level does not bring that level along, unless the level's group loads it.
    std::vector<Tallies> tally_levels(const ReferenceGraph& graph,
                                      std::span<const GraphNode> levels,
                                      const std::set<GraphNode>& grouped) const {
        const std::set<GraphNode> measured(levels.begin(), levels.end());
        std::vector<Tallies> tallies(levels.size());
        for (const bool has_group : {false, true}) {
            std::vector<std::size_t> indices;
            std::vector<GraphNode> starts;
            for (std::size_t index = 0; index < levels.size(); ++index) {
                if (grouped.contains(levels[index]) == has_group) {
                    indices.push_back(index);
                    starts.push_back(levels[index]);
                }
            }
            if (starts.empty()) {
                continue;
            }
            const GraphEdges edges = graph.edges_with_mentions([&](GraphNode it) {
                return !grouped.contains(it) && (has_group || !measured.contains(it));
            });
            std::vector<Tallies> found = tally_reaches(graph, edges, starts);
            for (std::size_t at = 0; at < indices.size(); ++at) {
                tallies[indices[at]] = std::move(found[at]);
            }
        }
        return tallies;
    }

    /// Returns for each start the sum of all that it reaches by these edges.
    std::vector<Tallies> tally_reaches(const ReferenceGraph& graph, const GraphEdges& edges,
                                       std::span<const GraphNode> starts) const {
        std::unordered_map<GraphNode, Tallies> by_node;
        const auto tallies_of = [&](GraphNode node) -> const Tallies& {
            const auto [known, is_new] = by_node.try_emplace(node);
            for (std::size_t at = 0; is_new && at < graph.entries_in(node).size(); ++at) {
                count(graph.entries_in(node)[at], known->second);
            }
            return known->second;
        };
        RunningTallies reached;
        std::vector<Tallies> totals(starts.size());
        tour_reaches(edges, starts,
                     {.enter = [&](GraphNode node) { reached.add(tallies_of(node)); },
                      .leave = [&](GraphNode node) { reached.remove(tallies_of(node)); },
                      .arrive = [&](std::size_t level) { totals[level] = reached.total(); }});
        return totals;
    }

    /// An entry of another kind adds nothing, but shows that its part is there.
    void count(const SizedEntry& entry, Tallies& tallies) const {
        const EntryTraits& traits = view_.rules().traits_of(entry.kind);
        PartName part;
        if (pack_) {
            const std::string family = traits.pack_family(entry.name);
            part.pack = canonical(family.empty() ? file_label(family) : family);
        }
        if (language_) {
            part.language = canonical(traits.language(entry.name));
        }
        if ((pack_ && !pack_->matches(part.pack)) ||
            (language_ && (part.language.empty() || !language_->matches(part.language)))) {
            return;
        }
        if (Tally& tally = tallies[part]; kind_.value_or(entry.kind) == entry.kind) {
            tally.add(entry);
        }
    }

    std::string subject_of(const PartName& part, const LinkItem* level) const {
        std::vector<std::string> nouns;
        if (language_) {
            nouns.push_back(fmt::format("the language \"{}\"", part.language));
        }
        if (pack_) {
            nouns.push_back(fmt::format("the pack \"{}\"", part.pack));
        }
        if (level != nullptr) {
            nouns.push_back(fmt::format("the {} \"{}\"", describe(level->kind), level->name));
        }
        const std::string whole =
            nouns.empty() ? "the build" : fmt::to_string(fmt::join(nouns, " of "));
        return kind_ ? fmt::format("the kind \"{}\" in {}", describe(*kind_), whole) : whole;
    }

    BudgetUse use_by(const PartName& part, const LinkItem* level, const Tally& tally) const {
        BudgetUse use{name_, subject_of(part, level),
                      level != nullptr ? std::string(level->source) : "", tally.bytes,
                      static_cast<std::uint64_t>(limit_)};
        for (const SizedEntry& entry : tally.largest) {
            const std::string_view suffix = view_.rules().traits_of(entry.kind).name_suffix;
            use.largest.push_back(
                {std::string(entry.name).append(suffix), entry.kind, entry.bytes});
        }
        return use;
    }

    const LinkView& view_;
    std::string name_;
    std::int64_t limit_ = sections().get(project_settings::kBudgetLimit, name_);
    std::optional<Glob> pack_ = sections().get(project_settings::kBudgetPack, name_);
    std::optional<Glob> language_ = sections().get(project_settings::kBudgetLanguage, name_);
    std::optional<Kind> kind_ = sections().get(project_settings::kBudgetKind, name_);
    std::optional<std::string> variant_ = sections().get(project_settings::kBudgetVariant, name_);
};

}  // namespace

std::vector<BudgetUse> measure_budgets(const LinkView& view, const Target& target) {
    std::vector<BudgetUse> uses;
    std::optional<ReferenceGraph> graph;
    for (const std::string& name : view.settings().sections.names_in(project_settings::kBudgets)) {
        if (const Budget budget(view, name); budget.holds_for(target)) {
            budget.measure(target, graph, uses);
        }
    }
    return uses;
}

std::vector<Diagnostic> check_budgets(const std::vector<BudgetUse>& uses,
                                      const Settings& settings) {
    std::vector<Diagnostic> faults;
    for (const BudgetUse& use : uses) {
        const int line = settings.line_of(project_settings::kBudgets, use.budget);
        std::vector<std::string> largest;
        for (const BudgetUse::Contributor& it : use.largest) {
            largest.push_back(fmt::format("{} ({})", it.name, size_text(it.bytes)));
        }
        if (use.subject.empty()) {
            faults.push_back(
                {Code::kRuleUnused,
                 fmt::format("[budgets.{}] matches nothing; check its names against `kiln list`",
                             use.budget),
                 kSettingsFile, line});
        } else if (use.bytes > use.limit) {
            faults.push_back(
                {Code::kBudgetExceeded,
                 fmt::format("{} takes {}{}, which is {} over [budgets.{}]; the largest are {}",
                             use.subject, size_text(use.bytes),
                             use.is_only_at_risk ? " with what its properties name" : "",
                             size_text(use.bytes - use.limit), use.budget,
                             fmt::join(largest, ", ")),
                 use.file.empty() ? kSettingsFile : use.file, use.file.empty() ? line : 0});
            faults.back().severity = use.is_only_at_risk ? Severity::kWarning : Severity::kError;
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
