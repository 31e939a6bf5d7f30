#include "pipeline/preview/asset_pages.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/project_paths.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"
#include "pipeline/preview/preview.h"
#include "pipeline/preview/preview_cache.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {
namespace {

/// With more, the page would be slow to open and too large to send.
constexpr std::size_t kMostPictures = 5000;
constexpr std::size_t kMostPictureBytes = 20'000'000;

constexpr std::size_t kAssetsARound = 64;

using Assets = std::span<const MadeAsset* const>;

/// Textures and scenes take turns, so that neither kind crowds the other out.
std::vector<const MadeAsset*> in_order_of_pictures(const AssetIndex& index,
                                                   const std::vector<Glob>& first) {
    std::vector<std::tuple<bool, std::size_t, const MadeAsset*>> ranked;
    for (const Kind kind : {Kind::kTexture, Kind::kScene}) {
        std::vector<const MadeAsset*> of_kind;
        for (const MadeAsset& asset : index.assets()) {
            if (asset.output.kind == kind) {
                of_kind.push_back(&asset);
            }
        }
        std::ranges::stable_sort(of_kind, std::greater(), [](auto* it) { return it->output.size; });
        for (std::size_t rank = 0; rank < of_kind.size(); ++rank) {
            ranked.emplace_back(!any_matches(first, of_kind[rank]->output.name), rank,
                                of_kind[rank]);
        }
    }
    std::ranges::sort(ranked);
    std::vector<const MadeAsset*> order;
    for (const auto& [is_later, rank, asset] : ranked) {
        order.push_back(asset);
    }
    return order;
}

class AssetPages {
public:
    AssetPages(Database& database, const AssetPagesRequest& request)
        : database_(database),
          request_(request),
          index_(database, request.target),
          cache_(request.target) {}

    std::vector<page::Asset> make() {
        for (const MadeAsset& asset : index_.assets()) {
            pages_.push_back(index_.describe(asset));
        }
        const std::vector<const MadeAsset*> order = in_order_of_pictures(index_, request_.first);
        Progress progress;
        for (std::size_t done = 0; done < order.size(); done += kAssetsARound) {
            progress.show_stage(
                fmt::format("looked at {} of {} textures and scenes", done, order.size()));
            const bool has_room = done < kMostPictures && picture_bytes_ < kMostPictureBytes;
            fill_in(Assets(order).subspan(done, std::min(kAssetsARound, order.size() - done)),
                    has_room);
        }
        cache_.finish();
        return std::move(pages_);
    }

private:
    Digest key_of(const MadeAsset& asset, bool has_picture) const {
        Hasher hasher;
        hasher.add(program_).add(asset.object).add(asset.output.name).add(has_picture ? 1 : 0);
        hasher.add(describe(asset.output.kind));
        for (const MadeAsset* texture : index_.textures_of(asset)) {
            hasher.add(texture->object);
        }
        return hasher.finish();
    }

    void take(const MadeAsset& asset, page::Facts facts) {
        picture_bytes_ += facts.picture.size();
        pages_[&asset - index_.assets().data()].facts = std::move(facts);
    }

    /// Takes what the cache has, and plans the rest.
    std::vector<PreviewJob> plan(Assets assets, bool with_pictures) {
        std::vector<PreviewJob> jobs;
        for (const MadeAsset* asset : assets) {
            if (std::optional<page::Facts> facts = cache_.find(key_of(*asset, with_pictures))) {
                take(*asset, std::move(*facts));
                continue;
            }
            const auto is_sibling = [&](const auto& it) {
                return it.assets[0]->result == asset->result;
            };
            if (const auto job = std::ranges::find_if(jobs, is_sibling); job != jobs.end()) {
                job->assets.push_back(asset);
            } else {
                jobs.push_back(
                    {{asset},
                     with_pictures ? std::optional(read_job(database_, *asset)) : std::nullopt});
            }
        }
        return jobs;
    }

    void fill_in(Assets assets, bool with_pictures) {
        const std::vector<PreviewJob> jobs = plan(assets, with_pictures);
        std::vector<std::vector<page::Facts>> made(jobs.size());
        os::parallel_for(jobs.size(), request_.threads,
                         [&](std::size_t job) { made[job] = make_previews(jobs[job], index_); });
        for (std::size_t job = 0; job < jobs.size(); ++job) {
            for (std::size_t index = 0; index < made[job].size(); ++index) {
                const MadeAsset& asset = *jobs[job].assets[index];
                if (are_whole(made[job][index], jobs[job])) {
                    cache_.add(key_of(asset, with_pictures), made[job][index]);
                }
                take(asset, std::move(made[job][index]));
            }
        }
    }

    Database& database_;
    const AssetPagesRequest& request_;
    AssetIndex index_;
    PreviewCache cache_;
    Digest program_ = digest_of_file(os::own_program());
    std::vector<page::Asset> pages_;
    std::size_t picture_bytes_ = 0;
};

}  // namespace

std::vector<page::Asset> describe_assets(Database& database, const AssetPagesRequest& request) try {
    return AssetPages(database, request).make();
} catch (const DatabaseDamaged&) {
    os::remove_all(kPreviewsFolder);
    return AssetPages(database, request).make();
}

}  // namespace kiln::pipeline
