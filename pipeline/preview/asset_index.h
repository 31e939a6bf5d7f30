#pragma once

#include <map>
#include <set>
#include <span>

#include "pipeline/driver/database/inventory.h"
#include "pipeline/link/link_rules.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline {

/// A build's assets, and what refers to them.
class AssetIndex {
public:
    AssetIndex(Database& database, const std::string& target, const LinkRules& rules);

    /// The assets are sorted by name and kind.
    std::span<const MadeAsset> assets() const { return assets_; }

    /// Returns null if there is none.
    const MadeAsset* find(Kind kind, std::string_view name) const;

    /// Returns the assets that the asset's step refers to.
    std::vector<const MadeAsset*> used_by(const MadeAsset& asset) const;

    /// Returns all that the page shows of an asset but its facts.
    page::Asset describe(const MadeAsset& made) const;

private:
    const LinkRules& rules_;
    std::vector<MadeAsset> assets_;
    std::map<std::pair<Kind, std::string>, std::vector<std::string>> users_;
    std::multimap<std::int64_t, std::pair<Kind, std::string>> uses_by_result_;
    std::set<std::pair<std::int64_t, Kind>> kinds_by_result_;
};

}  // namespace kiln::pipeline
