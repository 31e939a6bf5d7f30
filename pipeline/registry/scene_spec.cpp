#include "pipeline/registry/scene_spec.h"

#include <algorithm>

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
             .description = "The levels of detail to add, each with half the triangles",
             .default_value = "0",
             .most = 8},
            {.key = "max-triangles",
             .type = kInteger,
             .description = "The triangles that the scene may draw",
             .least = 1,
             .most = 1'000'000'000},
            {.key = "max-joints",
             .type = kInteger,
             .description = "The joints that one mesh may have",
             .least = 1,
             .most = 65536},
            {.key = "up-axis",
             .type = kChoice,
             .description = "Of a Maya ASCII scene that has no views to tell it by",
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
             .most = 1000},
            {.key = "clips",
             .type = kFrameRanges,
             .description = "The clips to cut a take into, as walk=1..30,run=31..50"},
            {.key = "frame-rate",
             .type = kAmount,
             .description = "The rate at which clips counts frames, in a file that states none",
             .most = 1000},
            {.key = "take", .type = kText, .description = "The take to cut, if there are several"},
            {.key = "joints", .type = kGlobs, .description = "The only nodes that clips keep"}};
}

SectionSpec maya_section() {
    return {"maya",
            {{.key = "command",
              .type = kTexts,
              .description = "Maya's batch program, for the scenes that need it"},
             {.key = "time-limit",
              .type = kInteger,
              .description = "The seconds that Maya may take for a scene",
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

}  // namespace

ConverterSpec scene_spec() {
    ConverterSpec spec{
        .name = "scene",
        .summary = "Converts scenes, with their skins and clips",
        .owners = "Artists",
        .extensions = {"fbx", "ma", "mb", "gltf", "glb", "dae", "obj", "ply", "stl", "3ds"},
        .rule_settings = mesh_settings(),
        .sections = {maya_section()},
        .finds_sources = true};
    std::ranges::move(clip_settings(), std::back_inserter(spec.rule_settings));
    return spec;
}

}  // namespace kiln::pipeline
