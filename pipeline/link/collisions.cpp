#include "pipeline/link/collisions.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using Extensions = std::span<const std::string_view>;

bool yields(const LinkItem& item, Extensions yielding) {
    return std::ranges::count(yielding, canonical(extension_of(item.source))) > 0;
}

bool collide(const LinkItem& a, const LinkItem& b) { return a.id == b.id && a.kind == b.kind; }

/// Orders two items of the same id.
bool comes_before(const LinkItem& a, const LinkItem& b, Extensions yielding) {
    if (a.kind != b.kind) {
        return a.kind < b.kind;
    }
    return std::pair(yields(a, yielding), a.source) < std::pair(yields(b, yielding), b.source);
}

Diagnostic collision(const LinkItem& kept, const LinkItem& dropped, Extensions yielding) {
    const std::string cause = dropped.name == kept.name
                                  ? "also comes from"
                                  : fmt::format("has the same id as \"{}\" from", kept.name);
    return {yields(dropped, yielding) ? Code::kFileShadowed : Code::kNameCollision,
            fmt::format("the {} \"{}\" {} {}; rename or delete one of them", describe(dropped.kind),
                        dropped.name, cause, kept.source),
            std::string(dropped.source)};
}

}  // namespace

std::vector<Diagnostic> sort_and_drop_collisions(std::vector<LinkItem>& items,
                                                 Extensions yielding) {
    std::ranges::sort(items, [&](const auto& a, const auto& b) {
        return a.id != b.id ? a.id < b.id : comes_before(a, b, yielding);
    });
    std::vector<Diagnostic> faults;
    std::size_t kept = 0;
    for (const LinkItem& item : items) {
        if (kept > 0 && collide(items[kept - 1], item)) {
            faults.push_back(collision(items[kept - 1], item, yielding));
        } else {
            items[kept++] = item;
        }
    }
    items.resize(kept);
    return faults;
}

}  // namespace kiln::pipeline
