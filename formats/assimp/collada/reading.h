#pragma once

#include <functional>
#include <initializer_list>
#include <map>

#include "formats/assimp/collada/document.h"
#include "formats/assimp/collada/sources.h"
#include "formats/scene/scene.h"
#include "formats/scene/space.h"

namespace kiln::formats::collada {

/// Where one of the scene's nodes comes from. An <instance_node> makes several of one element.
struct PlacedNode {
    const XmlNode* element = nullptr;
    std::uint32_t copy = 0;  ///< The nodes that one <instance_node> brought have the same number.
    std::uint32_t end = 0;   ///< The index after its last descendant.
    glm::dmat4 world{1};     ///< In the file's space.
};

/// A number in the file that an animation may drive, and the channel that it then becomes.
struct Drivable {
    std::uint32_t node = 0;
    std::string name;
    double saved = 0;
    std::function<double(double)> convert = std::identity();
    std::uint32_t channel = kNoIndex;  ///< `kNoIndex` until the scene has a channel for it.
};

/// What the parts of the reader share.
struct Reading {
    /// Reports that something is left out.
    void omit(std::string_view what, std::string_view fix = "");

    /// Reports each child of the element that is not among those that are read or have no effect.
    void omit_others(const XmlNode& element, std::initializer_list<std::string_view> known);

    /// Returns the element of that name which an instance refers to. If there is none, this reports
    /// that, and returns an empty element.
    const XmlNode& resolve(const XmlNode& instance, std::string_view name);

    const Document& document;
    Space space;
    Sources sources{document};
    Scene scene;
    std::vector<PlacedNode> nodes;

    /// By the element that holds the number, and its place there.
    std::multimap<std::pair<const XmlNode*, std::size_t>, Drivable> drivables;
};

}  // namespace kiln::formats::collada
