#pragma once

#include <compare>
#include <map>

#include "formats/assimp/collada/textures.h"

namespace kiln::formats::collada {

/// A material as one mesh uses it.
struct MaterialUse {
    const XmlNode* material = nullptr;  ///< An empty element stands for the default material.
    UvBindings uv_bindings;             ///< Bindings to the first UV set are left out.
    bool is_two_sided = false;
    bool has_vertex_colors = false;  ///< Only for the default material.

    friend auto operator<=>(const MaterialUse&, const MaterialUse&) = default;
};

/// Adds materials to the scene as meshes use them.
class Materials {
public:
    explicit Materials(Reading& reading);

    /// Returns the index among the scene's materials.
    std::uint32_t index_of(const MaterialUse& use);

private:
    Reading& reading_;
    TextureReader textures_;
    bool states_transparency_ = false;
    std::map<MaterialUse, std::uint32_t> indices_;
};

}  // namespace kiln::formats::collada
