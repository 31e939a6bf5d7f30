#include "pipeline/link/collisions.h"

#include <fmt/format.h>

#include <algorithm>

namespace kiln::pipeline {
namespace {

bool collide(const LinkItem& a, const LinkItem& b) { return a.id == b.id && a.kind == b.kind; }

bool comes_before(const LinkItem& a, const LinkItem& b) {
    if (a.id != b.id) {
        return a.id < b.id;
    }
    return collide(a, b) ? a.source < b.source : a.kind < b.kind;
}

Diagnostic collision(const LinkItem& kept, const LinkItem& dropped) {
    const std::string cause = dropped.name == kept.name
                                  ? "also comes from"
                                  : fmt::format("has the same id as \"{}\" from", kept.name);
    return {Code::kNameCollision,
            fmt::format("the {} \"{}\" {} {}; rename or delete one of them", describe(dropped.kind),
                        dropped.name, cause, kept.source),
            std::string(dropped.source)};
}

}  // namespace

std::vector<Diagnostic> sort_and_drop_collisions(std::vector<LinkItem>& items) {
    std::ranges::sort(items, [](const auto& a, const auto& b) { return comes_before(a, b); });
    std::vector<Diagnostic> faults;
    std::size_t kept = 0;
    for (const LinkItem& item : items) {
        if (kept > 0 && collide(items[kept - 1], item)) {
            faults.push_back(collision(items[kept - 1], item));
        } else {
            items[kept++] = item;
        }
    }
    items.resize(kept);
    return faults;
}

}  // namespace kiln::pipeline
