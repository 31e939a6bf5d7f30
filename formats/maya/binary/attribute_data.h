// A chunk that sets an attribute has the data's type as its tag. Most data can be read where it
// lies, and the rest is rewritten in the order of Maya ASCII, so that one evaluator serves both.
#pragma once

#include "formats/maya/binary/chunks.h"
#include "formats/maya/graph/graph.h"

namespace kiln::formats::maya {

/// How a file counts time.
struct Clock {
    double ticks_per_second = 6000;
    bool is_wide = false;  ///< Since Maya 2018, a time has 8 bytes, and not 4.
};

/// What the attributes of one file share.
struct BinaryFormat {
    Clock clock;
    const Units* units = nullptr;          ///< Centimeters and radians.
    const Units* working_units = nullptr;  ///< The artist's, in which edits to references are.
};

/// Sets an attribute from its chunk. Data of an unknown type is kept as `Encoding::kUnknown`.
/// Throws `FormatError` if the chunk is damaged.
void set_binary_attribute(Graph& graph, Node& node, const Chunk& chunk, const BinaryFormat& format);

/// Adds the attribute that the data of an ATTR chunk describes. Returns false if the artist can
/// see it, and it holds a number of a type that Kiln does not know.
bool add_binary_attribute(Node& node, std::string_view data);

}  // namespace kiln::formats::maya
