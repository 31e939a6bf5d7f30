#include <algorithm>

#include "formats/bytes/numbers_in_text.h"
#include "formats/maya/graph/stored_values.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/reading.h"

namespace kiln::formats::maya {
namespace {

bool is_mayas_own(const AddedAttribute& it) {
    return it.is_hidden || it.name == "lockInfluenceWeights" || it.name == "currentUVSet" ||
           it.name == "filmboxTypeID" || it.name.starts_with("blendParent") ||
           it.name.starts_with("blendPoint") || it.name.starts_with("blendOrient");
}

/// Returns the name of an enum's value. In "a:b=5:c", a name without a number counts on from the
/// one before.
std::string chosen_name(std::string_view choices, double chosen) {
    for (std::int64_t number = 0; !choices.empty(); ++number) {
        const std::string_view choice = choices.substr(0, choices.find(':'));
        choices.remove_prefix(std::min(choice.size() + 1, choices.size()));
        const std::string_view name = choice.substr(0, choice.find('='));
        read_leading_number(choice.substr(std::min(name.size() + 1, choice.size())), number);
        if (static_cast<double>(number) == chosen) {
            return std::string(name);
        }
    }
    return "";
}

SceneProperty read_numbers(const Node& node, const AddedAttribute& added, std::uint32_t index,
                           Reading& reading) {
    const AttributeInfo& info = *node.find(added.name);
    SceneProperty property{added.name};
    // Kiln has lengths in meters and angles in radians.
    const double unit = info.unit == Unit::kLength ? 0.01 : 1;
    for (int part = 0; part < info.part_count; ++part) {
        property.numbers.push_back(
            reading.evaluator.number(node, Attribute(info.name).with_part(part)).at(reading.now) *
            unit);
    }
    if (info.part_count == 0) {
        const Number value = combine([unit](double it) { return it * unit; },
                                     reading.evaluator.number(node, std::string_view(info.name)));
        if (index != kNoIndex) {
            reading.follow(index, added.name, value);
        } else {
            reading.still(node, added.name, value);
        }
        property.numbers = {value.at(reading.now)};
        property.text = chosen_name(added.choices, property.numbers[0]);
    }
    return property;
}

}  // namespace

std::optional<SceneProperty> read_property(const Node& node, const AddedAttribute& added,
                                           std::uint32_t index, Reading& reading) {
    const AttributeInfo& info = *node.find(added.name);
    if (is_mayas_own(added) || info.part != Attribute::kNone) {
        return std::nullopt;
    }
    try {
        if (added.type == "string") {
            return SceneProperty{added.name, stored_text(node, std::string_view(info.name))};
        }
        if (info.unit != Unit::kData) {
            return read_numbers(node, added, index, reading);
        }
    } catch (const NeedsMaya& error) {
        reading.scene.omissions.push_back("the attribute " + node.name + "." + added.name +
                                          " is left out, since " + error.what());
    }
    return std::nullopt;
}

void read_properties(const Node& node, std::uint32_t index, Reading& reading) {
    for (const AddedAttribute& added : node.added) {
        if (std::optional<SceneProperty> property = read_property(node, added, index, reading)) {
            reading.scene.nodes[index].properties.push_back(std::move(*property));
        }
    }
}

}  // namespace kiln::formats::maya
