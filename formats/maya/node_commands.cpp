#include "formats/maya/node_commands.h"

#include <algorithm>

namespace kiln::formats::maya {
namespace {

Unit unit_of(std::string_view type) {
    if (type.ends_with("Linear")) {
        return Unit::kLength;
    }
    if (type.ends_with("Angle")) {
        return Unit::kAngle;
    }
    constexpr std::array kNumbers{"double",  "float",   "long",   "short",  "byte",  "bool", "enum",
                                  "double2", "double3", "float2", "float3", "long2", "long3"};
    return std::ranges::count(kNumbers, type) > 0 ? Unit::kPlain : Unit::kData;
}

/// Makes an added attribute the next part of its parent, under both of the parent's names.
AttributeInfo add_part(Node& node, std::string_view parent, const AttributeInfo& own) {
    AttributeInfo part = *node.find(parent);
    part.part = part.part_count++;
    part.unit = own.unit;
    part.absent[part.part] = own.absent.x;
    for (auto& [name, info] : node.added_schema) {
        if (info.name == part.name) {
            info.part_count = part.part_count;
            info.unit = part.unit;
            info.absent = part.absent;
        }
    }
    return part;
}

/// Newer files give a count first.
void read_aliases(Node& node, Words words) {
    if (!words.at_string()) {
        words.word();
    }
    while (!words.empty()) {
        std::string alias = words.text();
        node.aliases[std::move(alias)] = words.text();
    }
}

}  // namespace

Arguments::Arguments(Words words, std::initializer_list<std::string_view> with_argument) {
    while (!words.empty()) {
        if (words.at_flag()) {
            const std::string_view flag = words.word();
            flags[flag] = std::ranges::count(with_argument, flag) > 0 ? words.text() : "";
        } else {
            others.push_back(words.text());
        }
    }
}

std::string Arguments::value(std::string_view flag, std::string_view long_flag) const {
    const auto found = has(flag) ? flags.find(flag) : flags.find(long_flag);
    return found != flags.end() ? found->second : "";
}

void skip_flags(Words& words) {
    while (words.at_flag() && !words.rest().starts_with("-nan") &&
           !words.rest().starts_with("-inf")) {
        if (const std::string_view flag = words.word(); flag != "-av" && flag != "-alteredValue") {
            words.word();
        }
    }
}

void set_attribute(Graph& graph, Node& node, std::string_view attribute, Values values,
                   const Units& units) {
    if (values.bytes.empty()) {
        return;
    }
    Setting setting = graph.parse_attribute(node, attribute);
    setting.units = &units;
    setting.values = values;
    if (setting.attribute.name == "attributeAliasList") {
        read_aliases(node, Words(values));
    } else if (node.find(setting.attribute.name) != nullptr) {
        node.settings.push_back(setting);
    } else if (!node.is_in_hierarchy()) {
        node.unknown_settings.push_back(setting);
    }
}

void add_attribute(Node& node, Words words) {
    const Arguments arguments(words, {"-sn", "-shortName", "-ln", "-longName", "-at",
                                      "-attributeType", "-dt", "-dataType", "-dv", "-defaultValue",
                                      "-p", "-parent", "-en", "-enumName", "-h", "-hidden"});
    const std::string absent = arguments.value("-dv", "-defaultValue");
    add_attribute(node,
                  {arguments.value("-ln", "-longName"),
                   arguments.value("-at", "-attributeType") + arguments.value("-dt", "-dataType"),
                   arguments.value("-en", "-enumName"), arguments.value("-p", "-parent"),
                   arguments.value("-h", "-hidden") == "true"},
                  arguments.value("-sn", "-shortName"),
                  absent.empty() ? 0 : Words(absent).number());
}

void add_attribute(Node& node, AddedAttribute attribute, std::string_view short_name,
                   double absent) {
    if (attribute.name.empty() || node.find(attribute.name) != nullptr) {
        return;
    }
    const AddedAttribute& added = node.added.emplace_back(std::move(attribute));
    AttributeInfo info{
        .name = added.name, .unit = unit_of(added.type), .absent = glm::dvec3(absent)};
    const auto whole = node.added_schema.find(added.parent);
    if (whole != node.added_schema.end() && whole->second.unit != Unit::kData &&
        whole->second.part_count < 3) {
        info = add_part(node, added.parent, info);
    }
    node.added_schema.emplace(added.name, info);
    node.added_schema.emplace(short_name, info);
}

}  // namespace kiln::formats::maya
