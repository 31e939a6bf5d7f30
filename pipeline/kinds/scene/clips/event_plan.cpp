#include "pipeline/kinds/scene/clips/event_plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pipeline/kinds/scene/clips/rule_names.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::SceneTake;

/// A frame's time and that of its keyframe are rounded differently, by less than these seconds.
constexpr double kPastKeyframe = 1e-8;

/// A file may hold its times as floats, which are off by less than this share of a frame.
constexpr double kFrameSlack = 0.01;

/// Adds the event to each clip that it is for. Returns the fault if it does not fit, or else an
/// empty text.
std::string place_event(const EventFrame& event, std::span<const SceneTake> clips, double rule_rate,
                        std::vector<std::vector<TimedEvent>>& events) {
    std::vector<std::string> misses;
    bool is_placed = false;
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const SceneTake& clip = clips[index];
        if (!moves_something(clip) ||
            !(event.clip.empty() || matches_name(event.clip, clip.name))) {
            continue;
        }
        const double rate = clip.frame_rate > 0 ? clip.frame_rate : rule_rate;
        if (rate == 0) {
            return "this kind of file does not say how long a frame is; add frame-rate to the rule "
                   "that has events";
        }
        const double into = event.frame - clip.start * rate;
        const double frames = clip.duration * rate;
        if (into < -kFrameSlack || into > frames + kFrameSlack) {
            misses.push_back(fmt::format("\"{}\" has {:.6g} to {:.6g}", clip.name,
                                         clip.start * rate, clip.start * rate + frames));
            continue;
        }
        const double time = into < kFrameSlack ? 0 : into / rate;
        events[index].push_back(
            {static_cast<float>(into > frames - kFrameSlack ? clip.duration : time),
             canonical(event.name)});
        is_placed = true;
    }
    if (misses.empty() || (is_placed && event.clip.empty())) {
        return "";
    }
    return fmt::format("the event \"{}\" is at frame {}, and the clip {}; fix the rule", event.name,
                       event.frame, fmt::join(misses, ", "));
}

/// In quotes, "walk.step" is one name to TOML, and the event would go to every clip.
std::string check_dots(const EventFrame& event, std::span<const SceneTake> clips) {
    for (const SceneTake& clip : clips) {
        const std::string name = canonical(event.name);
        const std::string prefix = canonical(clip.name) + ".";
        if (event.clip.empty() && name.starts_with(prefix)) {
            return fmt::format(
                R"(the event "{}" starts with a clip's name; write "{}".{} for that clip, or rename the event)",
                event.name, clip.name, name.substr(prefix.size()));
        }
    }
    return "";
}

bool is_event(float before, float value, float after) {
    const auto differ = [](float a, float b) {
        return std::abs(a - b) > 1e-4F * std::max({1.0F, std::abs(a), std::abs(b)});
    };
    // A peak below 0 is a trough.
    const bool is_peak = (value - before) * value > 0 && (value - after) * value > 0;
    return differ(value, 0) && differ(value, before) && (is_peak || !differ(value, after));
}

/// Returns the values of some channels at each of the clip's frames, channel by channel.
std::vector<std::vector<float>> sample_channels(const SceneTake& clip,
                                                std::span<const std::uint32_t> channels,
                                                std::size_t intervals,
                                                const formats::Scene& scene) {
    std::vector<std::vector<float>> curves(channels.size());
    std::vector<Transform> locals(scene.nodes.size());
    std::vector<float> values(scene.channels.size());
    for (std::size_t frame = 0; frame <= intervals; ++frame) {
        const double share = static_cast<double>(frame) / static_cast<double>(intervals);
        clip.evaluate(clip.start + clip.duration * share + kPastKeyframe, locals, values);
        for (std::size_t at = 0; at < channels.size(); ++at) {
            curves[at].push_back(values[channels[at]]);
        }
    }
    return curves;
}

}  // namespace

std::vector<std::vector<TimedEvent>> events_by_rule(std::span<const SceneTake> clips,
                                                    Conversion& conversion) {
    const double rule_rate = conversion.options().get(scene_settings::kFrameRate).value_or(0);
    std::vector<std::vector<TimedEvent>> events(clips.size());
    std::string last_fault;
    for (const EventFrame& event : conversion.options().get(scene_settings::kEvents)) {
        std::string fault = check_dots(event, clips);
        if (fault.empty()) {
            fault = place_event(event, clips, rule_rate, events);
        }
        if (!fault.empty() && fault != last_fault) {
            conversion.report({Code::kClipInvalid, fault});
            last_fault = fault;
        }
    }
    return events;
}

std::vector<TimedEvent> events_by_attributes(const SceneTake& clip, bool loops,
                                             std::span<const std::string> patterns,
                                             const formats::Scene& scene) {
    std::vector<std::uint32_t> channels;
    std::ranges::copy_if(clip.channels, std::back_inserter(channels), [&](std::uint32_t channel) {
        return std::ranges::any_of(patterns, [&](const std::string& pattern) {
            return matches_name(pattern, scene.channels[channel].name);
        });
    });
    if (channels.empty()) {
        return {};
    }
    const auto last = static_cast<std::size_t>(
        std::max(1.0, std::ceil(clip.duration * clip.sample_rate - kFrameSlack)));
    const auto curves = sample_channels(clip, channels, last, scene);
    std::vector<TimedEvent> events;
    for (std::size_t at = 0; at < channels.size(); ++at) {
        const std::vector<float>& curve = curves[at];
        const float before_start = loops ? curve[last - 1] : 0;
        const float after_end = curve[loops ? 1 : last];
        for (std::size_t frame = 0; frame <= last; ++frame) {
            if (is_event(frame > 0 ? curve[frame - 1] : before_start, curve[frame],
                         frame < last ? curve[frame + 1] : after_end)) {
                const double share = static_cast<double>(frame) / static_cast<double>(last);
                events.push_back({static_cast<float>(clip.duration * share),
                                  canonical(scene.channels[channels[at]].name), curve[frame]});
            }
        }
    }
    return events;
}

}  // namespace kiln::pipeline
