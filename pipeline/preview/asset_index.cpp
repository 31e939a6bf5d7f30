#include "pipeline/preview/asset_index.h"

#include <algorithm>

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {

AssetIndex::AssetIndex(Database& database, const std::string& target, const LinkRules& rules)
    : rules_(rules), assets_(read_made_assets(database, target)) {
    for (AssetUse& use : read_asset_uses(database, target)) {
        uses_by_result_.emplace(use.result, std::pair(use.kind, use.name));
        users_[{use.kind, std::move(use.name)}].push_back(std::move(use.user));
    }
    for (const MadeAsset& asset : assets_) {
        kinds_by_result_.emplace(asset.result, asset.output.kind);
    }
}

const MadeAsset* AssetIndex::find(Kind kind, std::string_view name) const {
    const auto name_of = [](const MadeAsset& it) { return std::string_view(it.output.name); };
    for (const MadeAsset& asset : std::ranges::equal_range(assets_, name, {}, name_of)) {
        if (asset.output.kind == kind) {
            return &asset;
        }
    }
    return nullptr;
}

std::vector<const MadeAsset*> AssetIndex::used_by(const MadeAsset& asset) const {
    std::vector<const MadeAsset*> found;
    for (auto [use, end] = uses_by_result_.equal_range(asset.result); use != end; ++use) {
        if (const MadeAsset* used = find(use->second.first, use->second.second)) {
            found.push_back(used);
        }
    }
    return found;
}

page::Asset AssetIndex::describe(const MadeAsset& made) const {
    const Output& output = made.output;
    page::Asset asset{.name = output.name,
                      .kind = kiln::describe(output.kind),
                      .file = made.subject,
                      .bytes = output.size,
                      .microseconds = made.microseconds,
                      .is_stand_in = made.action == Action::kPlaceholder};
    const auto users = users_.find({output.kind, std::string(without_language(output.name))});
    if (users != users_.end()) {
        asset.users = users->second;
    }
    const EntryTraits& traits = rules_.traits_of(output.kind);
    const bool serves = traits.serves && kinds_by_result_.contains({made.result, *traits.serves});
    asset.is_unused = asset.users.empty() && !serves && traits.is_for_other_assets(output.name);
    return asset;
}

}  // namespace kiln::pipeline
