// The commands that change one node, which both a file and its edits to a reference hold.
#pragma once

#include <initializer_list>

#include "formats/maya/graph/graph.h"
#include "formats/maya/graph/words.h"

namespace kiln::formats::maya {

/// A statement's flags, each with its argument if it is one of `with_argument`, and its other
/// words.
struct Arguments {
    /// Splits a statement. The flags in `with_argument` take the word that follows them.
    Arguments(Words words, std::initializer_list<std::string_view> with_argument);

    /// Returns the flag's argument, which is empty if neither spelling is there.
    std::string value(std::string_view flag, std::string_view long_flag = "") const;

    /// Returns whether the statement has the flag in this spelling.
    bool has(std::string_view flag) const { return flags.contains(flag); }

    std::map<std::string_view, std::string> flags;
    std::vector<std::string> others;
};

/// Skips the flags of a `setAttr`.
void skip_flags(Words& words);

/// Stores an attribute's values, whose bytes must last as long as the graph.
void set_attribute(Graph& graph, Node& node, std::string_view attribute, Values values,
                   const Units& units);

/// Applies an `addAttr`, unless the node has that attribute already.
void add_attribute(Node& node, Words words);

/// Adds an attribute with its default value, unless the node has it already.
void add_attribute(Node& node, AddedAttribute attribute, std::string_view short_name,
                   double absent);

}  // namespace kiln::formats::maya
