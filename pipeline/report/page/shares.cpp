#include "pipeline/report/page/shares.h"

#include <algorithm>
#include <map>

namespace kiln::pipeline::page {
namespace {

constexpr std::size_t kNamedSizes = 2000;
constexpr std::size_t kNamedSteps = 50;

struct Part {
    std::string_view name;
    std::string_view folder;
    std::string_view kind;
    std::uint64_t amount = 0;
    std::string_view suffix;

    Share share() const { return {std::string(name).append(suffix), std::string(kind), amount}; }
};

std::vector<Share> name_the_largest(std::vector<Part> parts, std::size_t count) {
    const auto rest = parts.begin() + static_cast<std::ptrdiff_t>(std::min(count, parts.size()));
    std::ranges::partial_sort(parts, rest, std::greater(), &Part::amount);
    std::vector<Share> shares;
    std::transform(parts.begin(), rest, std::back_inserter(shares), std::mem_fn(&Part::share));

    std::map<std::pair<std::string_view, std::string_view>, std::size_t> sums;
    for (const Part& part : std::span(rest, parts.end())) {
        const auto [sum, is_new] = sums.try_emplace({part.folder, part.kind}, shares.size());
        if (is_new) {
            shares.push_back({std::string(part.folder), std::string(part.kind), 0, 0});
        }
        shares[sum->second].amount += part.amount;
        ++shares[sum->second].count;
    }
    return shares;
}

}  // namespace

std::vector<Budget> describe_budgets(std::span<const BudgetUse> uses) {
    std::vector<Budget> budgets;
    for (const BudgetUse& use : uses) {
        if (use.subject.empty()) {
            continue;
        }
        budgets.push_back({use.budget, use.subject, use.bytes, use.limit});
        for (const auto& [name, kind, bytes] : use.largest) {
            budgets.back().largest.push_back({name, describe(kind), bytes});
        }
    }
    return budgets;
}

std::vector<Share> describe_sizes(const LinkSet& links) {
    std::vector<Part> parts;
    parts.reserve(links.items().size());
    for (const LinkItem& item : links.items()) {
        parts.push_back({item.name, item.name.substr(0, item.name.find('/') + 1),
                         describe(item.kind), links.stored(item).packed_size(),
                         links.traits(item).name_suffix});
    }
    return name_the_largest(std::move(parts), kNamedSizes);
}

std::vector<Share> describe_stages(std::span<const Span> spans) {
    std::vector<Share> stages;
    for (const Span& span : spans) {
        if (span.converter.empty()) {
            stages.push_back({span.name, "", static_cast<std::uint64_t>(span.duration)});
        }
    }
    return stages;
}

std::vector<Share> describe_steps(std::span<const StepTime> times) {
    std::vector<Part> parts;
    parts.reserve(times.size());
    for (const auto& [subject, converter, microseconds] : times) {
        parts.push_back({subject, "", converter, static_cast<std::uint64_t>(microseconds)});
    }
    return name_the_largest(std::move(parts), kNamedSteps);
}

}  // namespace kiln::pipeline::page
