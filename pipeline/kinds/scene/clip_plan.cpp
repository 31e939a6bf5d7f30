#include "pipeline/kinds/scene/clip_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "pipeline/kinds/scene/names.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/glob.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::SceneTake;

bool moves_something(const SceneTake& take) {
    return !take.nodes.empty() || !take.channels.empty();
}

/// The one that the rule names, or else the only one that moves anything.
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

class JointChooser {
public:
    JointChooser(const formats::Scene& scene, Conversion& conversion)
        : scene_(scene), conversion_(conversion) {
        for (const formats::SceneNode& node : scene.nodes) {
            paths_.push_back((node.parent == kNoIndex ? "" : paths_[node.parent] + "/") +
                             name_for_matching(node));
        }
    }

    /// A pattern is the end of a path, or with a leading bar, all of it.
    void mark(const std::string& pattern, std::vector<bool>& chosen) const {
        std::string spelled = pattern.starts_with('|') ? pattern.substr(1) : "**|" + pattern;
        std::ranges::replace(spelled, '|', '/');
        const Glob glob(spelled);
        std::vector<std::size_t> matches;
        for (std::size_t node = 0; node < paths_.size(); ++node) {
            if (glob.matches(paths_[node])) {
                matches.push_back(node);
                chosen[node] = true;
            }
        }
        check(pattern, matches);
    }

private:
    void check(const std::string& pattern, const std::vector<std::size_t>& matches) const {
        if (matches.empty()) {
            std::vector<std::string_view> names;
            for (const formats::SceneNode& node : scene_.nodes) {
                names.push_back(formats::without_namespace(node.name));
            }
            conversion_.report(
                {Code::kClipInvalid,
                 fmt::format("\"{}\" in the rule's joints names no node of the scene{}", pattern,
                             did_you_mean(pattern, names))});
        } else if (matches.size() > 1 && pattern.find_first_of("*?[{") == std::string::npos) {
            const std::vector<std::string> paths = formats::node_paths(scene_);
            conversion_.report(
                {Code::kClipInvalid,
                 fmt::format(R"("{}" in the rule's joints may be {} or {}; give the full path)",
                             pattern, paths[matches[0]], paths[matches[1]])});
        }
    }

    const formats::Scene& scene_;
    Conversion& conversion_;
    std::vector<std::string> paths_;
};

std::vector<bool> choose_nodes(const formats::Scene& scene, Conversion& conversion) {
    const std::vector<std::string> patterns = conversion.options().get(scene_settings::kJoints);
    std::vector<bool> chosen(scene.nodes.size(), patterns.empty());
    if (!patterns.empty()) {
        const JointChooser chooser(scene, conversion);
        for (const std::string& pattern : patterns) {
            chooser.mark(pattern, chosen);
        }
    }
    return chosen;
}

}  // namespace

std::vector<SceneTake> plan_clips(const formats::Scene& scene, Conversion& conversion) {
    // A rule for a folder also meets the props in it.
    if (std::ranges::none_of(scene.takes, moves_something)) {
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
