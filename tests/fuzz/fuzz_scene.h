#pragma once

#include <functional>

#include "formats/bytes/format_error.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/settings/settings.h"
#include "pipeline/registry/registry.h"
#include "pipeline/scene/scene_converter.h"

namespace kiln::testing {

/// Takes what a reader gives all the way to the loader. Only a `FormatError` may stop it.
inline void fuzz_scene(const std::function<formats::Scene()>& read) {
    using namespace pipeline;
    static const os::TemporaryFolder kScratch;
    static const Job kJob{
        .subject = "a.scene",
        .options = step_options({}, registered_converter("scene"), Action::kConvert, {})};
    try {
        formats::Scene scene = read();
        // Long takes are slow, and find nothing that short ones do not.
        for (formats::SceneTake& take : scene.takes) {
            take.duration = take.duration < 3600 ? std::min(take.duration, 0.3) : take.duration;
        }
        Workspace workspace{ObjectStore(kScratch.path() + "/store")};
        Conversion conversion(kJob, workspace);
        pack_scene(std::move(scene), conversion);
        conversion.finish();
        os::remove_all(kScratch.path() + "/store");
    } catch (const formats::FormatError&) {
        return;
    }
}

}  // namespace kiln::testing
