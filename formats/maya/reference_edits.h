// What a scene has changed in the scenes that it refers to. A connection between the two is written
// to a placeholder on the reference node, and an edit says which attribute that stands for.
#pragma once

#include <map>

#include "formats/maya/graph/graph.h"

namespace kiln::formats::maya {

enum EditKind {
    kParentEdit = 0,
    kAddAttributeEdit = 1,
    kSetAttributeEdit = 2,
    kDisconnectEdit = 3,
    kDeleteAttributeEdit = 4,
    kConnectEdit = 5,
    kRelationshipEdit = 7,
    kLockEdit = 8,
    kUnlockEdit = 9,
};

/// Which ends of a connection are in a referenced scene, and whether a placeholder stands for one.
enum Ends { kBothEnds, kSourceEnd, kTargetEnd, kHeldSource, kHeldTarget };

struct Placeholder {
    Plug meant;  ///< It has no node if the referenced scene no longer has that.
    std::string written;
};

using Placeholders = std::map<Plug, Placeholder>;

/// Applies the edits that a reference node holds. Like Maya, it skips an edit to a node that is no
/// longer there. `prefix` is that of the scene which holds the reference node.
void apply_edits(Graph& graph, const Node& reference, const std::string& prefix,
                 Placeholders& placeholders);

}  // namespace kiln::formats::maya
