// How a material looks in a thumbnail: matte, and lit from behind the viewer's left shoulder.
#pragma once

#include "kiln/scene.h"
#include "pipeline/kinds/scene/preview/raster.h"

namespace kiln::pipeline {

/// A small copy of a texture.
struct Swatch {
    formats::Image image;
    bool is_srgb = false;
    bool is_premultiplied = false;
};

/// Returns a texture by its name, or null if the material is to do without.
using TextureLookUp = std::function<const Swatch*(std::string_view name)>;

/// A point of a mesh, as a mix of three vertices.
struct MeshPoint {
    std::array<std::uint32_t, 3> vertices{};
    CornerWeights weights{};
};

/// Returns the share of the light that passes through a material, as through glass.
float transmission_of(const Scene& scene, std::size_t material);

/// A material on a mesh. It points into the scene and the swatches.
class Surface {
public:
    Surface(const Scene& scene, const Mesh& mesh, std::size_t material,
            const TextureLookUp& find_texture);

    /// The normal is in the space of the view, and may have any length.
    Fragment shade(const MeshPoint& point, Vec3 normal) const;

private:
    /// The texture in a slot, with the UVs that it reads.
    struct Slot {
        const Swatch* swatch = nullptr;
        MaterialTexture use;
        Stream uvs;

        /// These return 1 for a slot without a texture.
        Color color_at(const MeshPoint& point) const;
        float number_at(const MeshPoint& point) const;
    };

    Slot* slot_for(const MaterialTexture& use);
    float coverage_at(const MeshPoint& point, float vertex_alpha) const;

    Material material_;
    float transmission_factor_;
    Stream vertex_colors_;
    Slot base_;
    Slot opacity_;
    Slot emissive_;
    Slot metallic_;
    Slot transmission_;
};

}  // namespace kiln::pipeline
