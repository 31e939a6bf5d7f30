#include "pipeline/kinds/scene/spec/spec.h"

#include <algorithm>

#include "pipeline/settings/own_sections.h"

namespace kiln::pipeline {
namespace {

using enum SettingType;

std::vector<SettingSpec> mesh_settings() {
    return {{.key = "max-influences",
             .type = kInteger,
             .description = "The joints that one vertex keeps",
             .default_value = "8",
             .least = 1,
             .most = 8},
            {.key = "lods",
             .type = kInteger,
             .description = "The further levels of detail, each with half the triangles",
             .default_value = "0",
             .most = 8},
            {.key = "max-triangles",
             .type = kInteger,
             .description = "The triangles that the scene may draw, instances included",
             .unset = "No limit",
             .least = 1,
             .most = 1'000'000'000},
            {.key = "max-joints",
             .type = kInteger,
             .description = "The joints that one mesh may have",
             .unset = "No limit",
             .least = 1,
             .most = 65536},
            {.key = "up-axis",
             .type = kChoice,
             .description = "The axis that points up in a Maya ASCII scene",
             .unset = "As its top and front views tell",
             .choices = {"y", "z"}},
            {.key = "collision",
             .type = kGlob,
             .description = "The names of collision meshes",
             .default_value = "{UCX,UBX,USP,UCP,COLLISION}_*"},
            {.key = "triggers",
             .type = kGlob,
             .description = "The names of triggers",
             .default_value = "{TRG,TRIGGER}_*"},
            {.key = "spawns",
             .type = kGlob,
             .description = "The names of spawn points",
             .default_value = "SPAWN_*"}};
}

std::vector<SettingSpec> clip_settings() {
    return {{.key = "clip-error-mm",
             .type = kAmount,
             .description = "How far packing a clip may move the skin",
             .unset = "0.1, or less for a small model",
             .most = 1000},
            {.key = "clips",
             .type = kFrameRanges,
             .description =
                 "The clips to cut a take into, as `walk=1..30,run=31..50`. They replace the take"},
            {.key = "frame-rate",
             .type = kAmount,
             .description = "The frames a second by which `clips` counts, in a file that does not "
                            "say, such as a glTF",
             .most = 1000},
            {.key = "take",
             .type = kText,
             .description = "The take that `clips` cuts",
             .unset = "The only one with keys"},
            {.key = "joints",
             .type = kGlobs,
             .description = "The only nodes that clips keep, by name or by a path with `|`",
             .unset = "All"}};
}

SectionSpec maya_section() {
    return {"maya",
            {{.key = "command",
              .type = kTexts,
              .description = "Maya's batch program, and its arguments if it needs any",
              .unset = "None: such scenes are errors"},
             {.key = "time-limit",
              .type = kInteger,
              .description = "The seconds that Maya may take for one scene",
              .default_value = "600",
              .least = 1,
              .most = 86400,
              .effect = Effect::kRunning},
             {.key = "at-once",
              .type = kInteger,
              .description = "How many Mayas may run at once",
              .default_value = "1",
              .least = 1,
              .most = 64,
              .effect = Effect::kRunning}}};
}

ConverterSpec make_spec() {
    ConverterSpec spec{
        .name = "scene",
        .summary = "Converts scenes, with their skins and clips",
        .owners = "Artists",
        .extensions = {"fbx", "ma", "mb", "gltf", "glb", "dae", "obj", "ply", "stl", "3ds"},
        .rule_settings = mesh_settings(),
        .sections = {maya_section()},
        .finds_sources = true};
    std::ranges::move(clip_settings(), std::back_inserter(spec.rule_settings));
    spec.rule_settings.push_back(compress_setting());
    return spec;
}

}  // namespace

const ConverterSpec& scene_spec() {
    static const ConverterSpec kSpec = make_spec();
    return kSpec;
}

}  // namespace kiln::pipeline
