#include "formats/oiio/channels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

/// The indices of a layer's channels, by their names without the layer's, in capitals.
using Layer = std::map<std::string, int>;

int index_of(const Layer& layer, const std::string& name) {
    return layer.contains(name) ? layer.at(name) : ChannelChoice::kNone;
}

std::map<std::string, Layer> layers_with_images(const std::vector<std::string>& names) {
    std::map<std::string, Layer> layers;
    for (int index = 0; index < std::ssize(names); ++index) {
        const std::size_t start = names[index].rfind('.') + 1;
        std::string own = names[index].substr(start);
        std::ranges::transform(own, own.begin(), [](unsigned char it) { return std::toupper(it); });
        layers[names[index].substr(0, start > 0 ? start - 1 : 0)][own] = index;
    }
    const auto is_only_alpha_and_depth = [](const auto& it) {
        return it.first.empty() && it.second.size() == it.second.count("A") + it.second.count("Z");
    };
    if (layers.size() > 1) {
        std::erase_if(layers, is_only_alpha_and_depth);
    }
    return layers;
}

Layer choose_layer(const std::map<std::string, Layer>& layers) {
    std::vector<std::string> all;
    std::vector<std::string> combined;
    for (const auto& [name, layer] : layers) {
        if (name.empty() || layers.size() == 1) {
            return layer;
        }
        all.push_back(name);
        if (name.ends_with("Combined")) {
            combined.push_back(name);
        }
    }
    if (combined.size() != 1) {
        throw FormatError(fmt::format(
            "this EXR has the layers {}; save the one that is meant alone", fmt::join(all, ", ")));
    }
    return layers.at(combined[0]);
}

}  // namespace

ChannelChoice choose_exr_channels(const std::vector<std::string>& names) {
    const Layer layer = choose_layer(layers_with_images(names));
    const auto three = [&](const char* first, const char* second, const char* third) {
        return ChannelChoice{
            {index_of(layer, first), index_of(layer, second), index_of(layer, third)},
            index_of(layer, "A")};
    };
    if (layer.size() == 1) {
        const int only = layer.begin()->second;
        return {{only, only, only}};
    }
    if (layer.contains("R") || layer.contains("G") || layer.contains("B")) {
        return three("R", "G", "B");
    }
    if (layer.contains("X")) {
        return three("X", "Y", "Z");
    }
    if (layer.contains("Y") && !layer.contains("RY")) {
        return three("Y", "Y", "Y");
    }
    throw FormatError(fmt::format("this EXR has the channels {}; save it with R, G and B",
                                  fmt::join(names, ", ")));
}

std::string unused_exr_channels(const std::vector<std::string>& names,
                                const ChannelChoice& choice) {
    std::set<std::string> unused;
    for (int index = 0; index < std::ssize(names); ++index) {
        const std::string& name = names[index];
        const bool is_used = index == choice.alpha || std::ranges::count(choice.colors, index) > 0;
        if (!is_used && name != "Z" && !name.ends_with("Depth.Z")) {
            unused.insert(name.substr(0, name.rfind('.')));
        }
    }
    return fmt::format("{}", fmt::join(unused, ", "));
}

}  // namespace kiln::formats
