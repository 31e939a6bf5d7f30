#pragma once

#include <optional>
#include <vector>

#include "pipeline/preview/asset_index.h"

namespace kiln::pipeline {

/// For some of the textures and scenes of one object.
struct PreviewJob {
    std::vector<const MadeAsset*> assets;

    /// The job that made them, if they are to have pictures.
    std::optional<Job> made_by;
};

/// One for each asset. Any number of threads may call this. Throws `StoreDamaged`.
std::vector<page::Facts> make_previews(const PreviewJob& job, const AssetIndex& index);

/// Whether they lack nothing that a later try might give.
bool are_whole(const page::Facts& facts, const PreviewJob& job);

}  // namespace kiln::pipeline
