#include "pipeline/kinds/scene/scene_converter.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formats/bytes/format_error.h"
#include "formats/maya/needs_maya.h"
#include "pipeline/kinds/scene/blender/blender_export.h"
#include "pipeline/kinds/scene/clips/clip_fitting.h"
#include "pipeline/kinds/scene/clips/clip_plan.h"
#include "pipeline/kinds/scene/clips/motion_rules.h"
#include "pipeline/kinds/scene/clips/rule_names.h"
#include "pipeline/kinds/scene/materials/texture_paths.h"
#include "pipeline/kinds/scene/meshes/drawn_meshes.h"
#include "pipeline/kinds/scene/meshes/markers.h"
#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/scene/placeholder.h"
#include "pipeline/kinds/scene/scene_check.h"
#include "pipeline/kinds/scene/scene_file.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Returns how far compressing a clip may move the skin, in meters.
float error_bound(const Options& options, float model_size) {
    const std::optional<double> millimeters = options.get(scene_settings::kClipErrorMm);
    return millimeters ? static_cast<float>(*millimeters / 1000)
                       : std::min(0.0001F, model_size / 10'000);
}

Diagnostic describe_miss(const std::string& clip, float error, float bound) {
    // The advice has a margin, so that it still holds when it is rounded. The setting ends at 1 m.
    const float advised = error * 1.5F;
    const std::string advice =
        advised < 1 ? fmt::format(", or set clip-error-mm = {:.3g} in a rule", advised * 1000) : "";
    return {Code::kClipImprecise,
            fmt::format("the clip \"{}\" leaves the skin up to {:.3g} mm from its place, not "
                        "{:.3g} mm, since it moves too far or turns something too large for a "
                        "float's precision; shorten the move{}",
                        clip, error * 1000, bound * 1000, advice)};
}

std::vector<NamedTake> add_clips(const formats::Scene& scene, const Skeleton& skeleton,
                                 Conversion& conversion) {
    std::vector<NamedTake> takes;
    const SkinGauge gauge(scene, skeleton);
    const float bound = error_bound(conversion.options(), gauge.model_size());
    const std::vector<formats::SceneTake> planned = plan_clips(scene, conversion);
    const MotionRules rules(scene, planned, gauge, conversion);
    for (std::size_t index = 0; index < planned.size(); ++index) {
        const SplitTake split = rules.split(index);
        const formats::SceneTake& take = split.in_place;
        const TakeSamples samples(take, scene, gauge);
        takes.push_back(
            {take.name, asset_name(conversion.job().subject) + ":" + canonical(take.name)});
        FittedClip clip = fit_clip(takes.back().clip, samples, skeleton.packed(), bound);
        if (clip.missed_by > 0) {
            conversion.report(describe_miss(take.name, clip.missed_by, bound));
        }
        conversion.add(with_motion(std::move(clip.entry), rules.motion_of(index, split, samples)));
    }
    return takes;
}

std::string as_skipped(std::string_view cause) {
    return fmt::format("the file is not built, because {}", cause);
}

/// Converts a .blend file whose failure is only a warning. The packs are then as they would be
/// without the file.
void convert_optional_blend(Conversion& conversion) try {
    if (conversion.job().action != Action::kPlaceholder) {
        pack_scene(read_scene_file(conversion), conversion);
    }
} catch (const formats::FormatError& error) {
    conversion.abandon();
    conversion.report({Code::kNeedsBlender, as_skipped(error.what())});
} catch (const SourceChanged&) {
    throw;
} catch (const Accident& error) {
    throw Accident(Code::kNeedsBlender, as_skipped(error.what()));
}

}  // namespace

void pack_scene(formats::Scene scene, Conversion& conversion) {
    make_names_distinct(scene);
    rename_joints(scene, conversion);
    check_scene(scene);
    for (const std::string& omission : std::set(scene.omissions.begin(), scene.omissions.end())) {
        conversion.report({Code::kSceneIncomplete, omission});
    }
    resolve_textures(scene, conversion);

    const Skeleton skeleton(scene);
    SceneParts parts{.bind_worlds = find_bind_worlds(scene, skeleton),
                     .takes = add_clips(scene, skeleton, conversion)};
    const std::vector<Instance> drawn = add_markers(scene, conversion.options(), parts);
    add_drawn_meshes(scene, skeleton, drawn, conversion, parts);
    conversion.add(scene_entry(asset_name(conversion.job().subject), scene, parts));
}

void convert_scene(Conversion& conversion) {
    if (is_optional_blend(conversion)) {
        convert_optional_blend(conversion);
        return;
    }
    const bool has_failed = conversion.job().action == Action::kPlaceholder;
    try {
        pack_scene(has_failed ? placeholder_scene() : read_scene_file(conversion), conversion);
    } catch (const formats::NeedsMaya& error) {
        conversion.report({Code::kNeedsMaya,
                           std::string(error.what()) + ", or name Maya under [maya] in kiln.toml"});
    }
}

}  // namespace kiln::pipeline
