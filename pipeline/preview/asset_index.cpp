#include "pipeline/preview/asset_index.h"

#include <algorithm>

#include "pipeline/link/voice_check.h"
#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

/// Only a game's own code asks for the others.
bool is_for_other_assets(const Output& output) {
    constexpr std::array kKinds{Kind::kTexture, Kind::kSprite, Kind::kScene, Kind::kSound,
                                Kind::kRaw};
    return std::ranges::count(kKinds, output.kind) > 0 && label_of_voice(output).empty();
}

}  // namespace

AssetIndex::AssetIndex(Database& database, const std::string& target)
    : assets_(read_made_assets(database, target)) {
    for (AssetUse& use : read_asset_uses(database, target)) {
        if (use.kind == Kind::kTexture) {
            textures_of_results_.emplace(use.result, use.name);
        }
        users_[{use.kind, std::move(use.name)}].push_back(std::move(use.user));
    }
    for (const MadeAsset& asset : assets_) {
        if (asset.output.kind == Kind::kSprite) {
            results_with_sprites_.insert(asset.result);
        }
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

std::vector<const MadeAsset*> AssetIndex::textures_of(const MadeAsset& asset) const {
    std::vector<const MadeAsset*> textures;
    for (auto [use, end] = textures_of_results_.equal_range(asset.result); use != end; ++use) {
        if (const MadeAsset* texture = find(Kind::kTexture, use->second)) {
            textures.push_back(texture);
        }
    }
    return textures;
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
    const bool holds_sprites =
        output.kind == Kind::kTexture && results_with_sprites_.contains(made.result);
    asset.is_unused = asset.users.empty() && !holds_sprites && is_for_other_assets(output);
    return asset;
}

}  // namespace kiln::pipeline
