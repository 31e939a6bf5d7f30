#pragma once

#include <optional>

#include "formats/maya/geometry/geometry.h"
#include "formats/maya/reading.h"
#include "formats/shader/shader.h"

namespace kiln::formats::maya {

inline constexpr std::string_view kPaintIt = "paint that into the image";
inline constexpr std::string_view kMoveUvs = "move the UVs instead";

/// Follows a shader's inputs back to their values and image files. It reports what it cannot
/// follow, and never asks for Maya.
class ShadingInputs {
public:
    /// The geometry gives the order of the UV sets. All three must outlive this object.
    ShadingInputs(Reading& reading, const Geometry& geometry, Shader& shader)
        : reading_(reading), geometry_(geometry), shader_(shader) {}

    /// Returns an attribute's value, three times over if it is one number. Returns nothing if a
    /// texture feeds it, or a node that Kiln cannot evaluate.
    std::optional<glm::dvec3> plain_value(const Node& node, std::string_view attribute);

    /// Returns the texture that feeds an attribute, or one of its parts.
    std::optional<ShaderTexture> texture_into(const Node& node, const Attribute& attribute);

    /// Reports the attributes that the file sets on the node and Kiln does not know.
    void report_unknown_settings(const Node& node);

    /// Reports an attribute of a node as left out.
    void omit(const Node& node, std::string_view attribute, std::string_view fix);

private:
    glm::dvec3 setting(const Node& node, std::string_view attribute);
    std::optional<ShaderTexture> texture_from(const Plug& plug);
    std::optional<ShaderTexture> follow(const Plug& plug);
    std::optional<ShaderTexture> from_parts(const Node& node, std::string_view attribute);
    std::optional<ShaderTexture> from_product(const Plug& plug);
    std::optional<ShaderTexture> from_bump(const Node& node, std::string_view input,
                                           std::string_view strength, bool is_height);
    std::optional<ShaderTexture> from_file(const Node& file, const Attribute& output);
    void read_balance(const Node& file, const Attribute& output, ShaderTexture& result);
    void read_placement(const Node& placement, SceneTexture& texture);

    Reading& reading_;
    const Geometry& geometry_;
    Shader& shader_;
    int depth_ = 0;
};

/// Returns the node that feeds an attribute, or null. The node may be null too.
const Node* source_of(const Node* node, std::string_view attribute);

/// Returns whether another renderer added the attribute to Maya's nodes, for its own use.
bool is_renderers_attribute(std::string_view name);

}  // namespace kiln::formats::maya
