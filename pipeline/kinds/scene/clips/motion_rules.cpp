#include "pipeline/kinds/scene/clips/motion_rules.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "pipeline/kinds/scene/clips/event_plan.h"
#include "pipeline/kinds/scene/clips/rule_names.h"

namespace kiln::pipeline {
namespace {

/// The ends of a loop may be this share of the model's size apart, which is 1 cm for a person.
constexpr float kAllowedGap = 1.0F / 250;

struct Gap {
    float meters = 0;
    std::string where;
};

/// Returns the farthest that any skin jumps from a take's last pose to its first.
Gap widest_gap(const TakeSamples& samples, const formats::Scene& scene) {
    const std::vector<Mat4> first = samples.worlds_of(samples.locals(0));
    const std::vector<Mat4> last = samples.worlds_of(samples.locals(samples.intervals()));
    Gap widest;
    const auto consider = [&](float meters, std::string_view where) {
        if (meters > widest.meters) {
            widest = {meters, std::string(where)};
        }
    };
    for (std::size_t node = 0; node < first.size(); ++node) {
        consider(samples.gauge().error(node, first[node], last[node]),
                 samples.skeleton().packed().node(node).name);
    }
    for (std::size_t at = 0; at < samples.take().channels.size(); ++at) {
        const std::uint32_t channel = samples.take().channels[at];
        const float change = samples.values(samples.intervals())[at] - samples.values(0)[at];
        consider(std::abs(change) * samples.gauge().channel_reach(channel),
                 scene.channels[channel].name);
    }
    return widest;
}

/// A root bone that stands still while the hips walk away has a track too.
bool travels(std::span<const layout::RootKey> keys) {
    return !keys.empty() && length(keys.back().position - keys.front().position) > 0.001F;
}

Diagnostic describe_gap(const std::string& clip, const Gap& gap, bool has_travel) {
    return {Code::kClipLoopGap,
            fmt::format(
                "the clip \"{}\" loops, but \"{}\" ends {:.1f} cm from where it starts; end "
                "the clip on its first pose{}",
                clip, gap.where, gap.meters * 100,
                has_travel ? "" : ", or if it travels, set root-motion to the bone that moves")};
}

std::vector<std::string_view> attribute_names(const formats::Scene& scene) {
    std::set<std::string_view> names;
    for (const formats::SceneChannel& channel : scene.channels) {
        names.insert(channel.name);
    }
    for (const formats::SceneNode& node : scene.nodes) {
        for (const formats::SceneProperty& property : node.properties) {
            names.insert(property.name);
        }
    }
    return {names.begin(), names.end()};
}

}  // namespace

MotionRules::MotionRules(const formats::Scene& scene, std::span<const formats::SceneTake> clips,
                         const SkinGauge& gauge, Conversion& conversion)
    : scene_(scene),
      clips_(clips),
      gauge_(gauge),
      conversion_(conversion),
      rule_events_(events_by_rule(clips, conversion)) {
    using scene_settings::kRootMotion;
    // A rule for a folder also matches scenes in which nothing moves.
    if (std::ranges::none_of(clips, formats::moves_something)) {
        return;
    }
    check_names();
    if (const std::optional<std::string> name = conversion.options().get(kRootMotion)) {
        root_ = {NodeFinder(scene, conversion).find_one(kRootMotion.key, *name),
                 conversion.options().get(scene_settings::kRootMotionAxes)};
    }
}

void MotionRules::check_names() const {
    using namespace scene_settings;
    const Options& options = conversion_.options();
    std::vector<std::string_view> clips;
    for (const formats::SceneTake& clip : clips_) {
        clips.push_back(clip.name);
    }
    for (const auto* setting : {&kLoops, &kRootMotionClips}) {
        for (const std::string& pattern : options.get(*setting)) {
            check_name_exists(setting->key, pattern, "clips", clips, conversion_);
        }
    }
    std::set<std::string> checked{""};
    for (const EventFrame& event : options.get(kEvents)) {
        if (checked.insert(event.clip).second) {
            check_name_exists(kEvents.key, event.clip, "clips", clips, conversion_);
        }
    }
    const std::vector<std::string> patterns = options.get(kEventAttributes);
    if (patterns.empty()) {
        return;
    }
    const std::vector<std::string_view> attributes = attribute_names(scene_);
    for (const std::string& pattern : patterns) {
        check_name_exists(kEventAttributes.key, pattern, "attributes", attributes, conversion_);
    }
}

bool MotionRules::is_listed(std::size_t clip, std::span<const std::string> patterns) const {
    return std::ranges::any_of(
        patterns, [&](const std::string& it) { return matches_name(it, clips_[clip].name); });
}

SplitTake MotionRules::split(std::size_t clip) const {
    const auto patterns = conversion_.options().get(scene_settings::kRootMotionClips);
    if (root_.node == kNoIndex || !(patterns.empty() || is_listed(clip, patterns))) {
        return {clips_[clip]};
    }
    return split_root_motion(TakeSamples(clips_[clip], scene_, gauge_), scene_, root_);
}

ClipMotion MotionRules::motion_of(std::size_t clip, const SplitTake& split,
                                  const TakeSamples& samples) const {
    const Options& options = conversion_.options();
    ClipMotion motion{is_listed(clip, options.get(scene_settings::kLoops)), split.root_keys,
                      rule_events_[clip]};
    std::ranges::copy(events_by_attributes(clips_[clip], motion.loops,
                                           options.get(scene_settings::kEventAttributes), scene_),
                      std::back_inserter(motion.events));
    if (const Gap gap = motion.loops ? widest_gap(samples, scene_) : Gap();
        gap.meters > gauge_.model_size() * kAllowedGap) {
        conversion_.report(describe_gap(clips_[clip].name, gap, travels(motion.root_keys)));
    }
    return motion;
}

}  // namespace kiln::pipeline
