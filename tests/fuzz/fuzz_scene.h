#pragma once

#include <functional>

#include "formats/bytes/format_error.h"
#include "pipeline/kinds/scene/scene_converter.h"
#include "pipeline/kinds/scene/spec/spec.h"
#include "pipeline/os/folder.h"
#include "pipeline/settings/settings.h"

namespace kiln::testing {

/// Takes what a reader gives all the way to the loader. Only a `FormatError` may stop it.
inline void fuzz_scene(const std::function<formats::Scene()>& read) {
    using namespace pipeline;
    static const os::TemporaryFolder kScratch;
    static const Job kJob{.subject = "a.scene",
                          .options = step_options({}, scene_spec(), Action::kConvert, {})};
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
