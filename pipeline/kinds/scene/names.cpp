#include "pipeline/kinds/scene/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// Older programs write in their machine's code page, and do not say which.
void replace_bad_bytes(std::string& text) {
    if (!is_utf8(text)) {
        const std::string bytes = std::exchange(text, "");
        for (std::string_view rest = bytes; !rest.empty();) {
            append_character(text, take_character(rest));
        }
    }
}

void make_utf8(formats::SceneProperty& property) {
    replace_bad_bytes(property.name);
    replace_bad_bytes(property.text);
}

void make_utf8(formats::Scene& scene) {
    for (formats::SceneNode& node : scene.nodes) {
        replace_bad_bytes(node.name);
        for (formats::SceneProperty& property : node.properties) {
            make_utf8(property);
        }
    }
    for (formats::SceneMaterial& material : scene.materials) {
        replace_bad_bytes(material.name);
        for (formats::SceneTexture& texture : material.textures) {
            replace_bad_bytes(texture.path);
            replace_bad_bytes(texture.property);
        }
        for (formats::SceneProperty& property : material.properties) {
            make_utf8(property);
        }
    }
    std::ranges::for_each(scene.channels, replace_bad_bytes, &formats::SceneChannel::name);
    std::ranges::for_each(scene.takes, replace_bad_bytes, &formats::SceneTake::name);
    std::ranges::for_each(scene.omissions, replace_bad_bytes);
}

}  // namespace

std::string DistinctNames::take(const std::string& wanted) {
    std::string name = wanted;
    int& count = counts_[canonical(wanted)];
    while (!taken_.insert(canonical(name)).second) {
        name = fmt::format("{}#{}", wanted, ++count + 1);
    }
    return name;
}

void make_names_distinct(formats::Scene& scene) {
    make_utf8(scene);
    std::map<std::uint32_t, DistinctNames> children;
    for (formats::SceneNode& node : scene.nodes) {
        // A bar separates the names in a path.
        std::ranges::replace(node.name, '|', '_');
        node.name = children[node.parent].take(node.name);
    }
    std::map<std::uint32_t, DistinctNames> channels;
    for (formats::SceneChannel& channel : scene.channels) {
        channel.name = channels[channel.node].take(channel.name);
    }
    DistinctNames takes;
    for (formats::SceneTake& take : scene.takes) {
        take.name = takes.take(take.name.empty() ? "take" : take.name);
    }
}

std::string name_for_matching(const formats::SceneNode& node) {
    std::string name = canonical(formats::without_namespace(node.name));
    std::ranges::replace(name, '/', '_');
    return name.empty() ? "_" : name;
}

}  // namespace kiln::pipeline
