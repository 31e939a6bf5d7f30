#include "formats/tiled/element.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "formats/bytes/numbers_in_text.h"

namespace kiln::formats::tiled {

double parse_number(std::string_view text, const Element& where) {
    double number = 0;
    const bool is_number = read_only_number(text, number);
    if (!is_number || !std::isfinite(number)) {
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
    if (node == nullptr) {
        return {};
    }
    std::vector<Element> found;
    for (const XmlNode& it : node->children) {
        if (name.empty() || it.name == name) {
            found.push_back({&it, file});
        }
    }
    return found;
}

}  // namespace kiln::formats::tiled
