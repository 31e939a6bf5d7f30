#include "pipeline/report/page/shares.h"

#include <algorithm>
#include <map>
#include <ranges>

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

/// Names the largest of any number of parts, and sums the others by folder and kind.
class LargestParts {
public:
    explicit LargestParts(std::size_t count) : count_(count) {}

    void add(Part part) {
        if (largest_.size() < count_ || part.amount > largest_.begin()->first) {
            largest_.emplace(part.amount, part);
            if (largest_.size() <= count_) {
                return;
            }
            part = largest_.extract(largest_.begin()).mapped();
        }
        Share& sum = sums_.try_emplace({part.folder, part.kind}, Share{.count = 0}).first->second;
        sum.amount += part.amount;
        ++sum.count;
    }

    std::vector<Share> shares() const {
        std::vector<Share> all;
        for (const auto& [amount, part] : std::views::reverse(largest_)) {
            all.push_back(part.share());
        }
        for (const auto& [key, sum] : sums_) {
            all.push_back({std::string(key.first), std::string(key.second), sum.amount, sum.count});
        }
        return all;
    }

private:
    std::size_t count_;
    std::multimap<std::uint64_t, Part> largest_;
    std::map<std::pair<std::string_view, std::string_view>, Share> sums_;
};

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
    LargestParts parts(kNamedSizes);
    for (const LinkItem& item : links.items()) {
        parts.add({item.name, item.name.substr(0, item.name.find('/') + 1), describe(item.kind),
                   links.stored(item).packed_size(), links.traits(item).name_suffix});
    }
    return parts.shares();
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
    LargestParts parts(kNamedSteps);
    for (const auto& [subject, converter, microseconds] : times) {
        parts.add({subject, "", converter, static_cast<std::uint64_t>(microseconds)});
    }
    return parts.shares();
}

}  // namespace kiln::pipeline::page
