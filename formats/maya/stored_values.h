// What a file stores for an attribute, without regard to its connections. The last value counts.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "formats/maya/graph.h"
#include "formats/maya/words.h"

namespace kiln::formats::maya {

/// A node's numbers, part by part, in centimetres and radians.
std::map<Attribute, double> stored_numbers(const Node& node);

/// The settings of all else, such as texts and matrices.
std::map<Attribute, const Setting*> stored_data(const Node& node);

/// Empty for one that is not set.
std::string stored_text(const Node& node, const Attribute& attribute);

glm::dmat4 read_matrix(Words words);

/// The last of an attribute's indices, at which a range starts.
int& last_index(Attribute& attribute);

/// The indices in a list such as `2 "f[0]" "f[4:7]"`, as far as they are below `count`.
std::vector<std::uint32_t> read_components(Words words, std::size_t count);

/// Calls `take` with the index of each item that is set, and the words that it must take.
template <class Take>
void for_each_item(const Node& node, const Attribute& array, const Take& take) {
    for (Setting setting : node.settings) {
        if (setting.attribute.name != array.name) {
            continue;
        }
        const int first = std::exchange(last_index(setting.attribute), Attribute::kNone);
        Words words(setting.values);
        for (int at = 0; at < setting.count && first >= 0 && setting.attribute == array; ++at) {
            take(static_cast<std::size_t>(first) + at, words, *setting.units);
        }
    }
}

inline glm::dvec3 take_vector(Words& words) {
    return {words.number(), words.number(), words.number()};
}

}  // namespace kiln::formats::maya
