#include "pipeline/link/budgets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "pipeline/link/pack_split.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/unicode.h"
#include "pipeline/settings/byte_size.h"
#include "pipeline/settings/project_settings.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kListedContributors = 5;

using Items = std::vector<const LinkItem*>;

struct Part {
    std::string subject;
    std::string file;
    Items items;
};

/// Follows references from step to step. What one step made stays together: a scene has its clips,
/// and a sprite its atlas.
class ReferenceGraph {
public:
    explicit ReferenceGraph(const LinkSet& set) {
        for (const LinkItem& item : set.items) {
            made_.emplace(item.object, &item);
            by_name_.emplace(without_language(item.output->name), &item);
        }
        for (const LinkReference& it : set.references) {
            wanted_.emplace(it.object, it.reference);
        }
    }

    Items reached_from(const LinkItem& start) const {
        std::set<const Digest*> seen{start.object};
        std::set<const LinkItem*> items;
        for (std::vector open{start.object}; !open.empty();) {
            const Digest* object = open.back();
            open.pop_back();
            for (auto [made, end] = made_.equal_range(object); made != end; ++made) {
                items.insert(made->second->original != nullptr ? made->second->original
                                                               : made->second);
            }
            for (const LinkItem* next : referred_to_by(object)) {
                if (seen.insert(next->object).second) {
                    open.push_back(next->object);
                }
            }
        }
        return {items.begin(), items.end()};
    }

private:
    /// An asset counts in all its languages, and a label not at all.
    Items referred_to_by(const Digest* object) const {
        Items items;
        for (auto [wanted, end] = wanted_.equal_range(object); wanted != end; ++wanted) {
            const Reference& reference = *wanted->second;
            for (auto [named, last] = by_name_.equal_range(without_language(reference.name));
                 named != last; ++named) {
                if (named->second->output->kind == reference.kind &&
                    reference.kind != Kind::kLabels) {
                    items.push_back(named->second);
                }
            }
        }
        return items;
    }

    std::unordered_multimap<const Digest*, const LinkItem*> made_;
    std::unordered_multimap<const Digest*, const Reference*> wanted_;
    std::unordered_multimap<std::string_view, const LinkItem*> by_name_;
};

std::string language_of(const Output& output) {
    if (output.kind == Kind::kStrings || output.kind == Kind::kAtlas) {
        return output.name;
    }
    return std::string(language_of_asset(output.name));
}

std::string pack_of(const Output& output) {
    const std::string group = group_of(output);
    return group.empty() ? file_label(group) : group;
}

std::vector<Part> levels_matching(const Glob& pattern, const LinkSet& set) {
    const ReferenceGraph graph(set);
    std::map<std::string_view, Part> by_source;
    for (const LinkItem& item : set.items) {
        const Kind kind = item.output->kind;
        const bool is_level = kind == Kind::kScene || kind == Kind::kMap ||
                              kind == Kind::kTerrain || kind == Kind::kTable;
        if (is_level && !by_source.contains(item.source) && pattern.matches(item.output->name)) {
            by_source[item.source] = {
                fmt::format("the {} \"{}\"", describe(kind), item.output->name),
                std::string(item.source), graph.reached_from(item)};
        }
    }
    std::vector<Part> parts;
    for (auto& [source, part] : by_source) {
        parts.push_back(std::move(part));
    }
    return parts;
}

/// Each becomes one for each name that matches.
std::vector<Part> divide(const std::vector<Part>& wholes, const Glob& pattern,
                         std::string_view noun, std::string (*name_of)(const Output&)) {
    std::vector<Part> parts;
    for (const Part& whole : wholes) {
        std::map<std::string, Items> by_name;
        for (const LinkItem* item : whole.items) {
            by_name[canonical(name_of(*item->output))].push_back(item);
        }
        for (auto& [name, items] : by_name) {
            if (!name.empty() && pattern.matches(name)) {
                const std::string subject = fmt::format("the {} \"{}\"", noun, name);
                parts.push_back({whole.subject.empty() ? subject : subject + " of " + whole.subject,
                                 whole.file, std::move(items)});
            }
        }
    }
    return parts;
}

class Budget {
public:
    Budget(const Options& sections, std::string name)
        : sections_(sections), name_(std::move(name)) {}

    template <class AnySetting>
    auto get(const AnySetting& setting) const {
        return sections_.get(setting, name_);
    }

    bool holds_for(const Target& target) const {
        const auto platform = get(project_settings::kBudgetPlatform);
        return (!platform || platform->matches(target.platform)) &&
               get(project_settings::kBudgetVariant).value_or(target.variant) == target.variant;
    }

    void measure(const LinkSet& set, const Target& target, std::vector<BudgetUse>& uses) const {
        std::vector<Part> all = parts(set);
        for (Part& part : all) {
            uses.push_back(use_by(std::move(part)));
        }
        // A variant may well lack the levels of the whole game.
        if (all.empty() && get(project_settings::kBudgetVariant).value_or("") == target.variant) {
            uses.push_back({name_});
        }
    }

private:
    std::vector<Part> parts(const LinkSet& set) const {
        std::vector<Part> parts(1);
        std::ranges::transform(set.items, std::back_inserter(parts[0].items),
                               [](const LinkItem& it) { return &it; });
        if (const auto level = get(project_settings::kBudgetLevel)) {
            parts = levels_matching(*level, set);
        }
        if (const auto pack = get(project_settings::kBudgetPack)) {
            parts = divide(parts, *pack, "pack", pack_of);
        }
        if (const auto language = get(project_settings::kBudgetLanguage)) {
            parts = divide(parts, *language, "language", language_of);
        }
        return parts;
    }

    BudgetUse use_by(Part part) const {
        const std::optional<Kind> kind = get(project_settings::kBudgetKind);
        std::erase_if(part.items,
                      [&](const LinkItem* it) { return kind && it->output->kind != *kind; });
        BudgetUse use{name_, part.subject.empty() ? "the build" : part.subject, part.file, 0,
                      static_cast<std::uint64_t>(get(project_settings::kBudgetLimit))};
        use.subject = !kind ? use.subject
                            : fmt::format("the kind \"{}\" in {}", describe(*kind), use.subject);
        for (const LinkItem* item : part.items) {
            use.bytes += item->stored_size();
        }
        use.largest.resize(std::min(part.items.size(), kListedContributors));
        const auto rank = [](const LinkItem* it) { return std::pair(~it->stored_size(), it->id); };
        std::ranges::partial_sort_copy(part.items, use.largest, {}, rank, rank);
        return use;
    }

    const Options& sections_;
    std::string name_;
};

}  // namespace

std::vector<BudgetUse> measure_budgets(const LinkSet& set, const Options& sections,
                                       const Target& target) {
    std::vector<BudgetUse> uses;
    for (const std::string& name : sections.names_in(project_settings::kBudgets)) {
        if (const Budget budget(sections, name); budget.holds_for(target)) {
            budget.measure(set, target, uses);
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
        for (const LinkItem* item : use.largest) {
            // A language's table and its atlas have one name.
            const char* part = item->output->kind == Kind::kAtlas ? "'s glyphs" : "";
            largest.push_back(
                fmt::format("{}{} ({})", item->output->name, part, size_text(item->stored_size())));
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
                 fmt::format("{} takes {}, which is {} over [budgets.{}]; the largest are {}",
                             use.subject, size_text(use.bytes), size_text(use.bytes - use.limit),
                             use.budget, fmt::join(largest, ", ")),
                 use.file.empty() ? kSettingsFile : use.file, use.file.empty() ? line : 0});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
