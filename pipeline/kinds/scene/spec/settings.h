// The settings of scenes and clips.
#pragma once

#include "pipeline/kinds/scene/spec/clip_tables.h"
#include "pipeline/settings/setting.h"

namespace kiln::pipeline::scene_settings {

using namespace setting_types;

enum class Axis { kY, kZ };

inline constexpr auto kUpAxes = std::to_array<Keyword<Axis>>({{"y", Axis::kY}, {"z", Axis::kZ}});

// Meshes and markers.

inline constexpr Setting<Integer> kMaxInfluences{{.key = "max-influences",
                                                  .description = "The bones that one vertex keeps",
                                                  .default_value = "8",
                                                  .least = 1,
                                                  .most = 8}};

inline constexpr Setting<Integer> kLods{
    {.key = "lods",
     .description = "The further levels of detail, each with half the triangles",
     .default_value = "0",
     .most = 8}};

inline constexpr OptionalSetting<Integer> kMaxTriangles{
    {.key = "max-triangles",
     .description = "The triangles that the scene may draw, instances included",
     .unset = "No limit",
     .least = 1,
     .most = 1'000'000'000}};

inline constexpr OptionalSetting<Integer> kMaxJoints{
    {.key = "max-joints",
     .description = "The bones that one mesh may have",
     .unset = "No limit",
     .least = 1,
     .most = 65536}};

inline constexpr OptionalSetting<Choice<kUpAxes>> kUpAxis{
    {.key = "up-axis",
     .description = "The axis that points up in a Maya scene",
     .unset = "As its top and front views tell"}};

inline constexpr Setting<Pattern> kCollision{{.key = "collision",
                                              .description = "The names of collision meshes",
                                              .default_value = "{UCX,UBX,USP,UCP,COLLISION}_*"}};

inline constexpr Setting<Pattern> kTriggers{{.key = "triggers",
                                             .description = "The names of triggers",
                                             .default_value = "{TRG,TRIGGER}_*"}};

inline constexpr Setting<Pattern> kSpawns{
    {.key = "spawns", .description = "The names of spawn points", .default_value = "SPAWN_*"}};

// Clips.

/// A glob as the user typed it, so that a message can quote it.
using TypedPattern = TextForm<SettingType::kGlob>;

inline constexpr OptionalSetting<Amount> kClipErrorMm{
    {.key = "clip-error-mm",
     .description = "How far packing a clip may move the skin",
     .unset = "0.1, or less for a small model",
     .most = 1000}};

inline constexpr OptionalSetting<FrameRanges> kClips{
    {.key = "clips",
     .description =
         "The clips to cut a take into, as `walk=1..30,run=31..50`. They replace the take"}};

inline constexpr OptionalSetting<Amount> kFrameRate{
    {.key = "frame-rate",
     .description = "The frames a second by which `clips` and `events` count, in a file that does "
                    "not say, such as a glTF",
     .most = 1000}};

inline constexpr OptionalSetting<Text> kTake{{.key = "take",
                                              .description = "The take that `clips` cuts",
                                              .unset = "The only one with keyframes"}};

inline constexpr Setting<Patterns> kJoints{
    {.key = "joints",
     .description = "The only nodes that clips keep, by name or by a path with `|`",
     .unset = "All"}};

inline constexpr Setting<JointNames> kJointNames{
    {.key = "joint-names",
     .description = "New names for bones, so that they agree with another skeleton's",
     .see = "animation.md#other-skeletons"}};

inline constexpr Setting<Patterns> kLoops{
    {.key = "loops", .description = "The clips that loop", .see = "animation.md#loops"}};

inline constexpr OptionalSetting<TypedPattern> kRootMotion{
    {.key = "root-motion",
     .description = "The bone whose travel and turn go into a track of their own",
     .see = "animation.md#root-motion"}};

enum class RootAxis { kX, kY, kZ, kTurn };

inline constexpr auto kRootAxes = std::to_array<Keyword<RootAxis>>(
    {{"x", RootAxis::kX}, {"y", RootAxis::kY}, {"z", RootAxis::kZ}, {"turn", RootAxis::kTurn}});

inline constexpr OptionalSetting<Choices<kRootAxes>> kRootMotionAxes{
    {.key = "root-motion-axes",
     .description = "What `root-motion` takes out",
     .unset = "`x` and `z`, and `turn` if the clip ends facing another way"}};

inline constexpr Setting<Patterns> kRootMotionClips{
    {.key = "root-motion-clips",
     .description = "The only clips that `root-motion` applies to",
     .unset = "All"}};

inline constexpr Setting<EventFrames> kEvents{
    {.key = "events", .description = "The frames of each event", .see = "animation.md#events"}};

inline constexpr Setting<Patterns> kEventAttributes{
    {.key = "event-attributes",
     .description = "The attributes whose keyframes are events",
     .see = "animation.md#events"}};

inline constexpr Section kMaya{"maya"};

inline constexpr Setting<Texts> kMayaCommand{
    kMaya,
    {.key = "command",
     .description = "Maya's batch program, and its arguments if it needs any",
     .unset = "None: such scenes are errors"}};

inline constexpr Setting<Integer> kMayaTimeLimit{
    kMaya,
    {.key = "time-limit",
     .description = "The seconds that Maya may take for one scene",
     .default_value = "600",
     .least = 1,
     .most = 86400,
     .effect = Effect::kRunning}};

inline constexpr Setting<Integer> kMayaAtOnce{kMaya,
                                              {.key = "at-once",
                                               .description = "How many Mayas may run at once",
                                               .default_value = "1",
                                               .least = 1,
                                               .most = 64,
                                               .effect = Effect::kRunning}};

inline constexpr Section kBlender{"blender"};

inline constexpr Setting<Texts> kBlenderCommand{
    kBlender,
    {.key = "command",
     .description = "Blender's program, and its arguments if it needs any. With this, a `.blend` "
                    "file that fails is an error",
     .unset = "`blender` on `PATH`, and failures are warnings"}};

inline constexpr Setting<Integer> kBlenderTimeLimit{
    kBlender,
    {.key = "time-limit",
     .description = "The seconds that Blender may take for one scene",
     .default_value = "600",
     .least = 1,
     .most = 86400,
     .effect = Effect::kRunning}};

inline constexpr Setting<Integer> kBlenderAtOnce{
    kBlender,
    {.key = "at-once",
     .description = "How many Blenders may run at once",
     .default_value = "4",
     .least = 1,
     .most = 256,
     .effect = Effect::kRunning}};

}  // namespace kiln::pipeline::scene_settings
