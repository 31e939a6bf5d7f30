#pragma once

#include <map>
#include <set>

#include "formats/maya/evaluation/evaluator.h"
#include "formats/maya/geometry/geometry.h"
#include "formats/maya/modeling/modifier.h"

namespace kiln::formats::maya {

/// Walks up from a mesh through all that made it. The points are therefore those that enter its
/// skin, after every edit before that.
class History {
public:
    explicit History(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// Returns the geometry of a mesh node. Throws `NeedsMaya` for history that Kiln cannot
    /// evaluate.
    Geometry of_mesh(const Node& mesh);

    /// Returns whether Kiln can evaluate a type of node in a mesh's history, with some options.
    static bool knows(std::string_view type);

private:
    Geometry flowing_from(const Plug& plug);
    Geometry flowing_into(const Node& node, const Attribute& attribute);
    Geometry modified(const Node& node, const Modifier& modifier);
    Geometry united(const Node& node);
    Geometry separated(const Node& node, int index);
    Geometry deformed(const Node& deformer, int index);

    Evaluator& evaluator_;
    std::map<Plug, Geometry> targets_;
    std::map<const Node*, std::vector<Geometry>> shells_;  ///< By polySeparate node.
    int depth_ = 0;
    std::size_t work_ = 0;
    std::size_t held_faces_ = 0;  ///< In `shells_`, and in the polyUnite nodes that are under way.
};

}  // namespace kiln::formats::maya
