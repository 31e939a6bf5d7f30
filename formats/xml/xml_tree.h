#pragma once

#include <map>
#include <string>
#include <vector>

#include "kiln/bytes.h"

namespace kiln::formats {

struct XmlNode {
    std::string name;
    int line = 0;
    std::map<std::string, std::string, std::less<>> attributes;
    std::string text;
    std::vector<XmlNode> children;

    bool has(std::string_view attribute) const { return attributes.contains(attribute); }

    /// Empty if it has no such attribute.
    std::string operator[](std::string_view attribute) const;

    /// The first of that name, or null.
    const XmlNode* child(std::string_view child_name) const;
};

/// Is offered each finished node, and may take what it needs of it into its parent. If it answers
/// true, the node is not kept.
using FoldNode = bool (*)(const XmlNode& node, XmlNode& parent);

/// The root, under the rules of `stream_xml`.
XmlNode read_xml_tree(Bytes document, FoldNode fold);

}  // namespace kiln::formats
