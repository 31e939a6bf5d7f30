// What a file stores for an attribute, without regard to its connections. The last value counts.
#pragma once

#include <glm/mat4x4.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "formats/maya/graph/graph.h"
#include "formats/maya/graph/words.h"

namespace kiln::formats::maya {

/// Returns a node's numbers, part by part, in centimeters and radians.
std::map<Attribute, double> stored_numbers(const Node& node);

/// Returns a node's other settings, such as texts and matrices.
std::map<Attribute, const Setting*> stored_data(const Node& node);

/// Returns a string attribute, which is empty if it is not set.
std::string stored_text(const Node& node, const Attribute& attribute);

/// Reads a matrix, either as 16 numbers or in the "xform" form.
glm::dmat4 read_matrix(Words words);

/// Returns the last of an attribute's indices, at which a range starts.
int& last_index(Attribute& attribute);

/// Returns the indices in a list such as `2 "f[0]" "f[4:7]"` that are below `count`.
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

/// Reads the next three numbers.
inline glm::dvec3 take_vector(Words& words) {
    return {words.number(), words.number(), words.number()};
}

}  // namespace kiln::formats::maya
