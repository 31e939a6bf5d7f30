#include "formats/maya/graph/stored_values.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/maya/evaluation/transform_attributes.h"

namespace kiln::formats::maya {
namespace {

double factor_of(Unit unit, const Units& units) {
    if (unit == Unit::kLength) {
        return units.centimeters;
    }
    return unit == Unit::kAngle ? units.radians : 1;
}

glm::dvec3 take_turn(Words& words) {
    const glm::dvec3 axis = take_vector(words);
    return glm::radians(to_euler(glm::normalize(glm::dquat(words.number(), axis))));
}

/// A matrix may be stored as all of a transform's attributes.
glm::dmat4 read_xform(Words& words) {
    TransformAttributes attributes{.scale = take_vector(words)};
    attributes.rotate = take_vector(words);
    attributes.order = rotation_order(words.number());
    for (glm::dvec3* vector : {&attributes.translate, &attributes.shear, &attributes.scale_pivot,
                               &attributes.scale_pivot_translate, &attributes.rotate_pivot,
                               &attributes.rotate_pivot_translate}) {
        *vector = take_vector(words);
    }
    attributes.rotate_axis = take_turn(words);
    attributes.joint_orient = take_turn(words);
    const glm::dvec3 parent_inverse_scale = take_vector(words);
    attributes.undone_scale = words.number() != 0 ? 1.0 / parent_inverse_scale : glm::dvec3(1);
    return attributes.matrix();
}

}  // namespace

int& last_index(Attribute& attribute) {
    const auto count =
        std::ranges::count_if(attribute.indices, [](int it) { return it != Attribute::kNone; });
    return attribute.indices[std::max<std::ptrdiff_t>(count, 1) - 1];
}

std::map<Attribute, double> stored_numbers(const Node& node) {
    std::map<Attribute, double> numbers;
    for (const Setting& setting : node.settings) {
        const AttributeInfo& info = *node.find(setting.attribute.name);
        const bool is_whole = setting.attribute.part == Attribute::kNone && info.part_count > 0;
        const double factor = factor_of(info.unit, *setting.units);
        Attribute item = setting.attribute;
        Words words(setting.values);
        for (int at = 0; at < setting.count && info.unit != Unit::kData && !words.empty();
             ++at, ++last_index(item)) {
            for (int part = 0; part < (is_whole ? info.part_count : 1); ++part) {
                numbers[is_whole ? item.with_part(part) : item] = words.number() * factor;
            }
        }
    }
    return numbers;
}

std::map<Attribute, const Setting*> stored_data(const Node& node) {
    std::map<Attribute, const Setting*> data;
    for (const Setting& setting : node.settings) {
        data[setting.attribute] = &setting;
    }
    return data;
}

std::string stored_text(const Node& node, const Attribute& attribute) {
    const auto found = std::find_if(node.settings.rbegin(), node.settings.rend(),
                                    [&](const Setting& it) { return it.attribute == attribute; });
    return found != node.settings.rend() ? Words(found->values).text() : "";
}

glm::dmat4 read_matrix(Words words) {
    if (words.at_string()) {
        words.word();
        return read_xform(words);
    }
    // Maya's rows are our columns.
    glm::dmat4 matrix;
    for (int at = 0; at < 16; ++at) {
        matrix[at / 4][at % 4] = words.number();
    }
    return matrix;
}

std::vector<std::uint32_t> read_components(Words words, std::size_t count) {
    std::vector<std::uint32_t> indices;
    for (words.word(); !words.empty() && indices.size() <= count;) {
        std::string_view range = words.word();
        range.remove_prefix(range.find('[') + 1);
        std::size_t first = 0;
        std::size_t last = count;
        if (take_leading_number(range, first) != std::errc::invalid_argument) {
            last = first;
            read_leading_number(range.substr(range.empty() ? 0 : 1), last);
        }
        for (std::size_t index = first; index <= last && index < count; ++index) {
            indices.push_back(static_cast<std::uint32_t>(index));
        }
    }
    return indices;
}

}  // namespace kiln::formats::maya
