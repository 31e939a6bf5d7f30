#pragma once

#include <map>
#include <set>
#include <span>

#include "pipeline/driver/database/inventory.h"
#include "pipeline/report/page/content.h"

namespace kiln::pipeline {

/// A build's assets, and what refers to them.
class AssetIndex {
public:
    AssetIndex(Database& database, const std::string& target);

    /// By name and kind.
    std::span<const MadeAsset> assets() const { return assets_; }

    /// Null if there is none.
    const MadeAsset* find(Kind kind, std::string_view name) const;

    /// Those that the asset's step refers to.
    std::vector<const MadeAsset*> textures_of(const MadeAsset& asset) const;

    /// All but its facts.
    page::Asset describe(const MadeAsset& made) const;

private:
    std::vector<MadeAsset> assets_;
    std::map<std::pair<Kind, std::string>, std::vector<std::string>> users_;
    std::multimap<std::int64_t, std::string> textures_of_results_;
    std::set<std::int64_t> results_with_sprites_;
};

}  // namespace kiln::pipeline
