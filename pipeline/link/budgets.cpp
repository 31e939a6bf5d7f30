#include "pipeline/link/budgets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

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

using Items = std::vector<const LinkItem*>;

struct Part {
    std::string subject;
    std::string file;
    Items items;
};

using NameOfPart = std::string (*)(const LinkItem&, const EntryTraits&);

std::string language_of(const LinkItem& item, const EntryTraits& traits) {
    return std::string(traits.language(item.name));
}

std::string pack_of(const LinkItem& item, const EntryTraits& traits) {
    const std::string group = traits.pack_group(item.name);
    return group.empty() ? file_label(group) : group;
}

std::vector<Part> levels_matching(const Glob& pattern, const LinkView& view) {
    const ReferenceGraph graph(view);
    std::map<std::string_view, Part> by_source;
    for (const LinkItem& item : view.items()) {
        if (view.rules().traits_of(item.kind).is_level && !by_source.contains(item.source) &&
            pattern.matches(item.name)) {
            by_source[item.source] = {fmt::format("the {} \"{}\"", describe(item.kind), item.name),
                                      std::string(item.source), graph.reached_from(item)};
        }
    }
    std::vector<Part> parts;
    for (auto& [source, part] : by_source) {
        parts.push_back(std::move(part));
    }
    return parts;
}

/// Divides each whole into one part for each name that matches.
std::vector<Part> divide(const std::vector<Part>& wholes, const Glob& pattern,
                         std::string_view noun, NameOfPart name_of, const LinkRules& rules) {
    std::vector<Part> parts;
    for (const Part& whole : wholes) {
        std::map<std::string, Items> by_name;
        for (const LinkItem* item : whole.items) {
            by_name[canonical(name_of(*item, rules.traits_of(item->kind)))].push_back(item);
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
    Budget(const LinkView& view, std::string name) : view_(view), name_(std::move(name)) {}

    template <class AnySetting>
    auto get(const AnySetting& setting) const {
        return view_.settings().sections.get(setting, name_);
    }

    bool holds_for(const Target& target) const {
        const auto platform = get(project_settings::kBudgetPlatform);
        return (!platform || platform->matches(target.platform)) &&
               get(project_settings::kBudgetVariant).value_or(target.variant) == target.variant;
    }

    void measure(const Target& target, std::vector<BudgetUse>& uses) const {
        std::vector<Part> all = parts();
        for (Part& part : all) {
            uses.push_back(use_by(std::move(part)));
        }
        // A variant may well lack the levels of the whole game.
        if (all.empty() && get(project_settings::kBudgetVariant).value_or("") == target.variant) {
            uses.push_back({name_});
        }
    }

private:
    std::vector<Part> parts() const {
        std::vector<Part> parts(1);
        std::ranges::transform(view_.items(), std::back_inserter(parts[0].items),
                               [](const LinkItem& it) { return &it; });
        if (const auto level = get(project_settings::kBudgetLevel)) {
            parts = levels_matching(*level, view_);
        }
        if (const auto pack = get(project_settings::kBudgetPack)) {
            parts = divide(parts, *pack, "pack", pack_of, view_.rules());
        }
        if (const auto language = get(project_settings::kBudgetLanguage)) {
            parts = divide(parts, *language, "language", language_of, view_.rules());
        }
        return parts;
    }

    BudgetUse use_by(Part part) const {
        const std::optional<Kind> kind = get(project_settings::kBudgetKind);
        std::erase_if(part.items, [&](const LinkItem* it) { return kind && it->kind != *kind; });
        BudgetUse use{name_, part.subject.empty() ? "the build" : part.subject, part.file, 0,
                      static_cast<std::uint64_t>(get(project_settings::kBudgetLimit))};
        if (kind) {
            use.subject = fmt::format("the kind \"{}\" in {}", describe(*kind), use.subject);
        }
        for (const LinkItem* item : part.items) {
            use.bytes += view_.size_of(*item);
        }
        use.largest = largest_of(part.items);
        return use;
    }

    std::vector<BudgetUse::Contributor> largest_of(const Items& items) const {
        Items largest(std::min(items.size(), kListedContributors));
        const auto rank = [&](const LinkItem* it) {
            return std::pair(~view_.size_of(*it), it->id);
        };
        std::ranges::partial_sort_copy(items, largest, {}, rank, rank);
        std::vector<BudgetUse::Contributor> contributors;
        for (const LinkItem* item : largest) {
            const std::string_view suffix = view_.rules().traits_of(item->kind).name_suffix;
            contributors.push_back(
                {std::string(item->name).append(suffix), item->kind, view_.size_of(*item)});
        }
        return contributors;
    }

    const LinkView& view_;
    std::string name_;
};

}  // namespace

std::vector<BudgetUse> measure_budgets(const LinkView& view, const Target& target) {
    std::vector<BudgetUse> uses;
    for (const std::string& name : view.settings().sections.names_in(project_settings::kBudgets)) {
        if (const Budget budget(view, name); budget.holds_for(target)) {
            budget.measure(target, uses);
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
                 fmt::format("{} takes {}, which is {} over [budgets.{}]; the largest are {}",
                             use.subject, size_text(use.bytes), size_text(use.bytes - use.limit),
                             use.budget, fmt::join(largest, ", ")),
                 use.file.empty() ? kSettingsFile : use.file, use.file.empty() ? line : 0});
        }
    }
    return faults;
}

}  // namespace kiln::pipeline
