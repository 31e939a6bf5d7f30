#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "formats/fbx/graph.h"
#include "formats/scene/pivots.h"
#include "formats/scene/scene.h"

namespace kiln::formats::fbx {

/// Where one of the scene's channels gets its value.
struct ChannelSource {
    const Object* object = nullptr;
    std::string_view property;
    std::function<double(double)> convert = std::identity();
};

/// What the parts of the reader share.
struct Reading {
    const Graph& graph;
    Space space;
    Scene scene;

    /// Both have one for each of the scene's nodes.
    std::vector<const Object*> models;
    std::vector<PivotedTransform> transforms;
    std::unordered_map<const Object*, std::uint32_t> nodes;

    std::vector<ChannelSource> channel_sources;

    /// `kNoIndex` for an object that is no node.
    std::uint32_t node_of(const Object* model) const {
        const auto found = nodes.find(model);
        return found != nodes.end() ? found->second : kNoIndex;
    }

    std::uint32_t add_channel(std::uint32_t node, std::string name, ChannelSource source) {
        const double saved = source.convert(source.object->properties.number(source.property));
        scene.channels.push_back({node, std::move(name), static_cast<float>(saved)});
        channel_sources.push_back(std::move(source));
        return static_cast<std::uint32_t>(scene.channels.size() - 1);
    }
};

}  // namespace kiln::formats::fbx
