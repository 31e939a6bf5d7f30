#include "formats/tiled/element.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace kiln::formats::tiled {
namespace {

/// A layer saved as plain XML has an element for each cell. They become what CSV would hold.
bool fold_cell(const XmlNode& node, XmlNode& parent) {
    if (node.name != "tile" || (parent.name != "data" && parent.name != "chunk")) {
        return false;
    }
    parent.text += (node.has("gid") ? node["gid"] : "0") + ",";
    return true;
}

MapPropertyData read_property(const Element& element, std::string name) {
    static const std::map<std::string, PropertyType> kTypes{
        {"", PropertyType::kText},        {"string", PropertyType::kText},
        {"int", PropertyType::kInteger},  {"float", PropertyType::kFloat},
        {"bool", PropertyType::kBoolean}, {"color", PropertyType::kColor},
        {"file", PropertyType::kFile},    {"object", PropertyType::kObject}};
    const auto type = kTypes.find(element.text("type"));
    if (type == kTypes.end()) {
        element.refuse(fmt::format(
            R"(the property "{}" is a {}, which Kiln cannot pack; give it another type)", name,
            element.text("type")));
    }
    const std::string value = element.has("value") ? element.text("value") : element.node->text;
    MapPropertyData property{
        .name = std::move(name), .type = type->second, .place = element.place()};
    switch (property.type) {
        case PropertyType::kText:
        case PropertyType::kFile: property.text = value; break;
        case PropertyType::kBoolean:
            property.number = value == "true" || value == "1" ? 1 : 0;
            break;
        case PropertyType::kColor: property.number = parse_color(value, element); break;
        default: property.number = value.empty() ? 0 : parse_number(value, element);
    }
    return property;
}

using PropertiesByName = std::map<std::string, MapPropertyData>;

void gather_properties(const Element& owner, const std::string& prefix, PropertiesByName& found) {
    for (const Element& element : owner.child("properties").children("property")) {
        const std::string name = prefix + element.text("name");
        if (element.text("type") == "class") {
            gather_properties(element, name + ".", found);
        } else {
            found[name] = read_property(element, name);
        }
    }
}

}  // namespace

double parse_number(std::string_view text, const Element& where) {
    double number = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || stop != text.end() || !std::isfinite(number)) {
        where.refuse(fmt::format("\"{}\" is not a number; save the file again in Tiled",
                                 text.substr(0, 40)));
    }
    return number;
}

std::uint32_t parse_color(const std::string& text, const Element& where) {
    std::uint32_t color = 0;
    const char* end = text.data() + text.size();
    const bool has_form = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
    if (!text.empty() && (!has_form || std::from_chars(&text[1], end, color, 16).ptr != end)) {
        where.refuse(fmt::format("\"{}\" is not a color; pick it again in Tiled", text));
    }
    return text.size() == 7 ? color | 0xff000000 : color;
}

std::string Element::text(std::string_view attribute) const {
    return node != nullptr ? (*node)[attribute] : "";
}

double Element::number(std::string_view attribute, double absent) const {
    constexpr double kFarthest = 1e10;
    const double value = has(attribute) ? parse_number(text(attribute), *this) : absent;
    if (std::abs(value) > kFarthest) {
        refuse(fmt::format("its {} is {}, far more than a map can hold", attribute, value));
    }
    return value;
}

std::uint32_t Element::whole(std::string_view attribute, std::uint32_t absent) const {
    const double value = number(attribute, absent);
    if (value < 0 || value > UINT32_MAX || value != std::floor(value)) {
        refuse(
            fmt::format("its {} is {}, and must be a whole number of 0 or more", attribute, value));
    }
    return static_cast<std::uint32_t>(value);
}

Vec2 Element::pair(std::string_view x, std::string_view y, float absent) const {
    return {static_cast<float>(number(x, absent)), static_cast<float>(number(y, absent))};
}

Element Element::child(std::string_view name) const {
    return {node != nullptr ? node->child(name) : nullptr, file};
}

std::vector<Element> Element::children(std::string_view name) const {
    std::vector<Element> found;
    for (const XmlNode& it : node != nullptr ? node->children : std::span<const XmlNode>()) {
        if (name.empty() || it.name == name) {
            found.push_back({&it, file});
        }
    }
    return found;
}

Element Documents::add(const File& file, std::string_view root) {
    const std::string_view text = text_of(file.bytes);
    if (text.starts_with('{')) {
        throw TiledError("this is in Tiled's JSON format; save it as XML (.tmx, .tsx or .tx)",
                         {file.path});
    }
    const auto [place, is_new] = roots_.try_emplace(file.path);
    try {
        if (is_new) {
            place->second = read_xml_tree(file.bytes, fold_cell);
        }
    } catch (const FormatError& error) {
        throw TiledError(error.what(), {file.path, error.line()});
    }
    const Element element{&place->second, &place->first};
    if (element.node->name != root) {
        element.refuse(fmt::format("this is not a {} from Tiled", root));
    }
    return element;
}

Element Documents::follow(const Element& from, std::string_view attribute, std::string_view root) {
    const std::string path = from.text(attribute);
    Element& found = followed_[{*from.file, fmt::format("{} {}", root, path)}];
    if (!found) {
        const std::optional<File> file = open_(*from.file, path);
        if (!file) {
            from.refuse(fmt::format("the {} \"{}\" is not in the project; put it under assets/",
                                    root, path));
        }
        found = add(*file, root);
    }
    return found;
}

void read_properties(const Element& owner, MapPropertyList& properties) {
    PropertiesByName by_name;
    gather_properties(owner, "", by_name);
    for (MapPropertyData& earlier : properties) {
        by_name.try_emplace(earlier.name, std::move(earlier));
    }
    properties.clear();
    for (auto& [name, property] : by_name) {
        properties.push_back(std::move(property));
    }
}

}  // namespace kiln::formats::tiled
