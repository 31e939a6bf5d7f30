#pragma once

#include <map>
#include <vector>

#include "formats/fbx/reading.h"
#include "formats/fbx/textures.h"
#include "formats/shader/shader.h"

namespace kiln::formats::fbx {

class Materials {
public:
    explicit Materials(Reading& reading) : reading_(reading), textures_(reading) {}

    /// Returns the scene's indices of a node's materials. Each material is read when it is first
    /// met, and takes the order of its UV sets from that geometry.
    std::vector<std::uint32_t> of(const Object& model, const Object& geometry);

private:
    /// Who defines a material's property: FBX itself, a program's shader, or the artist.
    enum class Part { kClassic, kVendors, kCustom };

    static Part part_of(const Record* property, std::string_view name);
    static void connect(Shader& shader, std::string_view name, ShaderTexture texture);

    SceneMaterial read_material(const Object& object, const Object& geometry);

    /// Gives the shader the values and textures of one part, and returns whether there are any.
    bool fill(Shader& shader, Part part, const Object& object, const Object& geometry);
    void read_custom(Shader& shader, const Object& object, const Object& geometry);

    Reading& reading_;
    Textures textures_;
    std::map<const Object*, std::uint32_t> indices_;
};

}  // namespace kiln::formats::fbx
