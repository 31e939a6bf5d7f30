#include "pipeline/kinds/scene/clips/clip_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "pipeline/kinds/scene/clips/rule_names.h"
#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::SceneTake;

/// Returns the take that the rule names, or else the only one that moves anything.
const SceneTake* find_take_to_cut(const formats::Scene& scene, Conversion& conversion) {
    const std::string wanted = conversion.options().get(scene_settings::kTake).value_or("");
    std::vector<std::string_view> names;
    std::vector<const SceneTake*> found;
    for (const SceneTake& take : scene.takes) {
        names.push_back(take.name);
        if (wanted.empty() ? moves_something(take) : canonical(take.name) == canonical(wanted)) {
            found.push_back(&take);
        }
    }
    if (found.empty() && !wanted.empty()) {
        conversion.report({Code::kClipInvalid, fmt::format("the scene has no take \"{}\"{}", wanted,
                                                           suggest_or_list(wanted, names))});
    } else if (found.size() > 1) {
        conversion.report(
            {Code::kClipInvalid, fmt::format("the scene has the takes {}; say with take = \"…\" in "
                                             "its rule which to cut into clips",
                                             fmt::join(names, ", "))});
    }
    return found.size() == 1 ? found.front() : nullptr;
}

void add_cuts(const SceneTake& take, const std::vector<FrameRange>& ranges, Conversion& conversion,
              std::vector<SceneTake>& clips) {
    const double rate = take.frame_rate > 0
                            ? take.frame_rate
                            : conversion.options().get(scene_settings::kFrameRate).value_or(0);
    if (rate == 0) {
        conversion.report({Code::kClipInvalid,
                           "this kind of file does not say how long a frame is; add frame-rate to "
                           "the rule that has clips"});
        return;
    }
    const double first = std::round(take.start * rate);
    const double last = std::round((take.start + take.duration) * rate);
    for (const FrameRange& range : ranges) {
        if (range.first < first || range.last > last) {
            conversion.report(
                {Code::kClipInvalid,
                 fmt::format(
                     R"(the clip "{}" is frames {} to {}, and the take "{}" has {} to {}; fix the rule, or export the whole range)",
                     range.name, range.first, range.last, take.name, first, last)});
            continue;
        }
        SceneTake& clip = clips.emplace_back(take);
        clip.name = range.name;
        clip.start = range.first / rate;
        clip.duration = (range.last - range.first) / rate;
    }
}

std::vector<SceneTake> cut_takes(const formats::Scene& scene, Conversion& conversion) {
    const auto ranges = conversion.options().get(scene_settings::kClips);
    const SceneTake* whole = ranges ? find_take_to_cut(scene, conversion) : nullptr;
    std::vector<SceneTake> clips;
    if (ranges && whole != nullptr) {
        add_cuts(*whole, *ranges, conversion, clips);
    }
    std::ranges::copy_if(scene.takes, std::back_inserter(clips),
                         [&](const SceneTake& it) { return &it != whole; });
    DistinctNames names;
    for (SceneTake& clip : clips) {
        clip.name = names.take(clip.name);
    }
    return clips;
}

std::vector<bool> choose_nodes(const formats::Scene& scene, Conversion& conversion) {
    const std::vector<std::string> patterns = conversion.options().get(scene_settings::kJoints);
    std::vector<bool> chosen(scene.nodes.size(), patterns.empty());
    if (!patterns.empty()) {
        const NodeFinder finder(scene, conversion);
        for (const std::string& pattern : patterns) {
            for (const std::uint32_t node : finder.find_all(scene_settings::kJoints.key, pattern)) {
                chosen[node] = true;
            }
        }
    }
    return chosen;
}

}  // namespace

std::vector<SceneTake> plan_clips(const formats::Scene& scene, Conversion& conversion) {
    // A rule for a folder also matches scenes in which nothing moves.
    if (std::ranges::none_of(scene.takes, formats::moves_something)) {
        return scene.takes;
    }
    const std::vector<bool> chosen = choose_nodes(scene, conversion);
    std::vector<SceneTake> clips = cut_takes(scene, conversion);
    for (SceneTake& clip : clips) {
        std::set<std::uint32_t> nodes(clip.nodes.begin(), clip.nodes.end());
        for (std::uint32_t node = 0; node < scene.nodes.size() && !clip.nodes.empty(); ++node) {
            if (scene.nodes[node].is_joint) {
                nodes.insert(node);
            }
        }
        clip.nodes.clear();
        std::ranges::copy_if(nodes, std::back_inserter(clip.nodes),
                             [&](std::uint32_t it) { return chosen[it]; });
        std::erase_if(clip.channels,
                      [&](std::uint32_t it) { return !chosen[scene.channels[it].node]; });
    }
    return clips;
}

}  // namespace kiln::pipeline
