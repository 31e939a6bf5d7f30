#include "formats/maya/maya_reader.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "formats/maya/file_reader.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/node_commands.h"
#include "formats/maya/obstacles.h"
#include "formats/maya/reading.h"
#include "formats/scene/visibility.h"

namespace kiln::formats {
namespace {

using namespace maya;

/// The up axis is a preference, and is not saved. But the top view looks down it, and a camera
/// looks along -Z unless it is turned.
bool looks_z_up(const Graph& graph, Evaluator& evaluator) {
    const auto tilt_of = [&](std::string_view name) {
        const Node* view = graph.find(name, "").node;
        const bool is_view = view != nullptr && view->is_shared && view->type == "transform" &&
                             view->any_input("rotate") == nullptr;
        return is_view ? glm::degrees(evaluator.vector(*view, "rotate").at(0).x) : 45;
    };
    return std::abs(tilt_of("|top")) < 40 && std::abs(tilt_of("|front") - 90) < 40;
}

Space space_of(bool is_z_up) {
    constexpr double kMeters = 0.01;
    const glm::dmat3 axes = is_z_up ? z_up_to_y_up() : glm::dmat3(1);
    return Space(glm::dmat4(axes * kMeters));
}

struct FrameSpan {
    double first = 0;
    double last = 0;
};

/// Maya keeps the playback range in a line of script, from which only the two numbers are read.
std::optional<FrameSpan> playback_range(const Graph& graph) {
    const Node* script = graph.find("sceneConfigurationScriptNode", "").node;
    const std::string line = script != nullptr ? stored_text(*script, "before") : "";
    const Arguments arguments(Words(std::string_view(line).substr(0, line.find(';'))),
                              {"-min", "-max"});
    if (!arguments.has("-min") || !arguments.has("-max")) {
        return std::nullopt;
    }
    return FrameSpan{Words(arguments.value("-min")).number(),
                     Words(arguments.value("-max")).number()};
}

/// Returns the range of all keyframes. It serves an exported selection, which has no playback
/// range.
FrameSpan range_of_keys(const Graph& graph, double frame_rate) {
    std::optional<FrameSpan> span;
    for (const Node& node : graph.nodes()) {
        if (node.type.starts_with("animCurveT")) {
            for_each_item(node, "keyTimeValue", [&](std::size_t, Words& words, const Units& units) {
                const double frame = words.number() / units.frame_rate * frame_rate;
                words.word();
                span = {std::min(frame, span ? span->first : frame),
                        std::max(frame, span ? span->last : frame)};
            });
        }
    }
    return span.value_or(FrameSpan());
}

std::vector<double> moments_of(double now, FrameSpan frames, double frame_rate) {
    const double count = std::clamp(std::ceil(frames.last - frames.first), 1.0, 10'000.0);
    std::vector<double> moments{now};
    for (int step = 0; step <= count; ++step) {
        moments.push_back(std::lerp(frames.first, frames.last, step / count) / frame_rate);
    }
    return moments;
}

void add_take(FrameSpan frames, double frame_rate, Reading& reading) {
    SceneTake take{.name = "take",
                   .start = frames.first / frame_rate,
                   .duration = std::max(0.0, frames.last - frames.first) / frame_rate,
                   .frame_rate = frame_rate,
                   .sample_rate = std::clamp(frame_rate, 15.0, 240.0),
                   .is_baked = false};
    for (std::uint32_t node = 0; node < reading.locals.size(); ++node) {
        if (reading.locals[node].varies()) {
            take.nodes.push_back(node);
        }
    }
    for (std::uint32_t channel = 0; channel < reading.channels.size(); ++channel) {
        if (reading.channels[channel].varies()) {
            take.channels.push_back(channel);
        }
    }
    take.evaluate = [nodes = take.nodes, channels = take.channels, transforms = reading.locals,
                     numbers = reading.channels](double time, std::span<Transform> locals,
                                                 std::span<float> values) {
        for (const std::uint32_t node : nodes) {
            locals[node] = transforms[node].at(time);
        }
        for (const std::uint32_t channel : channels) {
            values[channel] = static_cast<float>(numbers[channel].at(time));
        }
    };
    if (moves_something(take)) {
        reading.scene.takes.push_back(std::move(take));
    }
}

/// If the scene needs Maya, the error also lists every other type of node that stands in the way.
void read_nodes(const Graph& graph, Reading& reading) {
    try {
        read_hierarchy(graph, reading);
        read_meshes(reading);
        read_other_shapes(reading);
    } catch (const NeedsMaya& error) {
        std::set<std::string> others = find_obstacles(graph, reading.evaluator);
        others.erase(error.node_type);
        if (others.empty()) {
            throw;
        }
        throw NeedsMaya(fmt::format("{} (these types of node need Maya too: {})", error.what(),
                                    fmt::join(others, ", ")),
                        error.node_type);
    }
}

}  // namespace

Scene read_maya(const MayaFile& file, const ReferenceFinder& find_reference,
                std::optional<bool> is_z_up) {
    Graph graph;
    const auto [units, says_z_up, omissions] = read_files(file, find_reference, graph);
    Evaluator evaluator(graph);
    const std::optional<FrameSpan> playback = playback_range(graph);
    const FrameSpan frames = playback ? *playback : range_of_keys(graph, units.frame_rate);
    const std::map<Attribute, double>& clock = evaluator.all_numbers(*graph.find("time1", "").node);
    const double now = clock.contains("outTime") ? clock.at("outTime") : 0;

    Reading reading{evaluator,
                    space_of(is_z_up.value_or(says_z_up.value_or(looks_z_up(graph, evaluator)))),
                    now / units.frame_rate,
                    moments_of(now / units.frame_rate, frames, units.frame_rate),
                    {.omissions = omissions}};
    read_nodes(graph, reading);
    add_take(frames, units.frame_rate, reading);
    hide_below_hidden_nodes(reading.scene);
    return std::move(reading.scene);
}

}  // namespace kiln::formats
