#include "formats/assimp/collada/meshes.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/assimp/collada/controllers.h"
#include "formats/assimp/collada/geometry.h"
#include "formats/assimp/collada/materials.h"
#include "formats/assimp/words.h"
#include "formats/scene/spline.h"

namespace kiln::formats::collada {
namespace {

/// What an <instance_geometry> or an <instance_controller> comes to.
struct MeshRecipe {
    const XmlNode* geometry = nullptr;
    const XmlNode* skin = nullptr;
    const XmlNode* morph = nullptr;
    std::vector<std::uint32_t> materials;  ///< One for each of the geometry's symbols.

    bool is_deformed() const { return skin != nullptr || morph != nullptr; }
    friend auto operator<=>(const MeshRecipe&, const MeshRecipe&) = default;
};

struct Placement {
    std::uint32_t node = 0;
    const XmlNode* instance = nullptr;
    const MeshRecipe* recipe = nullptr;
};

/// Samples Bézier spans, as a NURBS curve with the same control points.
std::vector<glm::dvec3> bezier_points(const Source& points, const Source& ins, const Source& outs,
                                      std::size_t spans) {
    NurbsCurve curve{4, {{glm::dvec3(points.vector(0)), 1}}, {0, 0, 0, 0}};
    for (std::size_t span = 0; span < spans; ++span) {
        const std::size_t next = (span + 1) % points.count;
        for (const glm::dvec3 point : {outs.vector(span), ins.vector(next), points.vector(next)}) {
            curve.points.emplace_back(point, 1);
            curve.knots.push_back(static_cast<double>(span + 1));
        }
    }
    curve.knots.push_back(curve.knots.back());
    return sample_nurbs(curve);
}

class MeshReader {
public:
    explicit MeshReader(Reading& reading)
        : reading_(reading), scene_(reading.scene), materials_(reading), controllers_(reading) {
        for (const XmlNode& controller :
             child(reading.document.root(), "library_controllers").children) {
            if (const XmlNode* morph = controller.child("morph");
                morph != nullptr && reading.document.is_from("Blender")) {
                loose_morphs_.emplace(&reading.document.find("geometry", (*morph)["source"]),
                                      morph);
            }
        }
    }

    /// Finds all meshes first, so that too many copies are refused before any is made.
    void read() {
        for (std::uint32_t node = 0; node < reading_.nodes.size(); ++node) {
            for (const XmlNode& instance : reading_.nodes[node].element->children) {
                if (instance.name == "instance_geometry" ||
                    instance.name == "instance_controller") {
                    plan(node, instance);
                }
            }
        }
        std::ranges::for_each(placements_, std::bind_front(&MeshReader::place, this));
    }

private:
    void plan(std::uint32_t node, const XmlNode& instance) {
        const auto [known, is_new] = recipes_.try_emplace(&instance);
        MeshRecipe& recipe = known->second;
        if (is_new) {
            recipe = read_recipe(instance);
        }
        const Geometry& geometry = geometry_of(*recipe.geometry);
        const XmlNode& spline = child(*recipe.geometry, "spline");
        if (geometry.mesh.corners.empty() && !exists(spline)) {
            return;
        }
        if (recipe.is_deformed() || exists(spline) ||
            meshes_.try_emplace(recipe, kNoIndex).second) {
            corners_ +=
                geometry.mesh.corners.size() + geometry.mesh.points.size() + spline_size(spline);
            check_corner_count(corners_);
        }
        placements_.push_back({node, &instance, &recipe});
    }

    std::size_t spline_size(const XmlNode& spline) {
        constexpr std::size_t kPointsOfASpan = 16;
        return kPointsOfASpan *
               reading_.sources.of(input(child(spline, "control_vertices"), "POSITION"), spline)
                   .count;
    }

    /// A skin may deform a morph, which deforms a geometry.
    MeshRecipe read_recipe(const XmlNode& instance) {
        const Document& document = reading_.document;
        MeshRecipe recipe;
        std::string url = instance["url"];
        const bool is_plain =
            instance.name == "instance_geometry" && exists(document.find("geometry", url));
        if (const XmlNode* skin =
                is_plain ? nullptr : document.find("controller", url).child("skin")) {
            recipe.skin = skin;
            url = (*skin)["source"];
        }
        if (const XmlNode* morph =
                is_plain ? nullptr : document.find("controller", url).child("morph")) {
            recipe.morph = morph;
            url = (*morph)["source"];
        }
        recipe.geometry = &reading_.resolve(XmlNode{.attributes = {{"url", url}}}, "geometry");
        if (recipe.morph == nullptr && loose_morphs_.contains(recipe.geometry)) {
            recipe.morph = loose_morphs_.at(recipe.geometry);
        }
        const Geometry& geometry = geometry_of(*recipe.geometry);
        std::map<std::string, const XmlNode*> bindings;
        for (const XmlNode& it :
             children(child(child(instance, "bind_material"), "technique_common"),
                      "instance_material")) {
            bindings[it["symbol"]] = &it;
        }
        for (const std::string& symbol : geometry.symbols) {
            const auto binding =
                bindings.contains(symbol) ? bindings.find(symbol) : bindings.begin();
            recipe.materials.push_back(
                bind(binding != bindings.end() ? *binding->second : XmlNode(), symbol, geometry));
        }
        return recipe;
    }

    /// Some exporters bind nothing, and take the symbol for the material's id.
    std::uint32_t bind(const XmlNode& binding, const std::string& symbol,
                       const Geometry& geometry) {
        const XmlNode& named = reading_.document.find("material", symbol);
        const XmlNode& bound = reading_.document.find("material", binding["target"]);
        const bool is_bound = exists(bound) && (binding["symbol"] == symbol || !exists(named));
        MaterialUse use{.material = is_bound ? &bound : &named,
                        .is_two_sided = geometry.is_two_sided};
        use.has_vertex_colors = !exists(*use.material) && !geometry.mesh.color_sets.empty();
        if (exists(binding) && !exists(*use.material)) {
            reading_.omit(
                fmt::format("the material \"{}\", which is not in this file,", binding["target"]),
                "export it with the scene");
        }
        for (const XmlNode& it : children(binding, "bind_vertex_input")) {
            const auto set =
                std::ranges::find(geometry.uv_set_numbers, set_number(it["input_set"]));
            if (set != geometry.uv_set_numbers.end() && set != geometry.uv_set_numbers.begin()) {
                use.uv_bindings[it["semantic"]] =
                    static_cast<std::uint32_t>(set - geometry.uv_set_numbers.begin());
            }
        }
        return materials_.index_of(use);
    }

    const Geometry& geometry_of(const XmlNode& element) {
        const auto [known, is_new] = geometries_.try_emplace(&element);
        if (is_new) {
            known->second = read_geometry(element, reading_);
            read_corners_ += known->second.mesh.corners.size() + known->second.mesh.points.size();
            check_corner_count(read_corners_);
        }
        return known->second;
    }

    void place(const Placement& placement) {
        const MeshRecipe& recipe = *placement.recipe;
        if (const XmlNode* spline = recipe.geometry->child("spline")) {
            add_spline(*spline, placement.node);
            return;
        }
        Instance instance{to_mat4(reading_.space.transform(reading_.nodes[placement.node].world)),
                          placement.node, recipe.is_deformed() ? kNoIndex : meshes_[recipe]};
        if (instance.mesh == kNoIndex) {
            instance.mesh = meshes_[recipe] = static_cast<std::uint32_t>(scene_.meshes.size());
            SceneMesh& mesh = scene_.meshes.emplace_back(geometry_of(*recipe.geometry).mesh);
            for (std::uint32_t& material : mesh.materials) {
                material = recipe.materials[material];
            }
            if (recipe.morph != nullptr) {
                controllers_.add_shapes(*recipe.morph, placement.node, mesh);
            }
            if (recipe.skin != nullptr) {
                controllers_.add_skin(*recipe.skin, *placement.instance, instance, mesh);
            }
        }
        scene_.instances.push_back(instance);
    }

    void add_spline(const XmlNode& spline, std::uint32_t node) {
        const auto source = [&](std::string_view semantic) {
            return reading_.sources.of(input(child(spline, "control_vertices"), semantic), spline);
        };
        const Source points = source("POSITION");
        const bool has_tangents = source("IN_TANGENT").count > 0;
        const auto is_read = [&](std::string_view it) {
            return it == "LINEAR" || (it == "BEZIER" && has_tangents);
        };
        if (points.count < 2 || !std::ranges::all_of(source("INTERPOLATION").names, is_read)) {
            reading_.omit(fmt::format("the curve of \"{}\"", scene_.nodes[node].name),
                          "make it a Bézier curve");
            return;
        }
        const std::size_t spans =
            points.count - (spline["closed"] == "1" || spline["closed"] == "true" ? 0 : 1);
        std::vector<glm::dvec3> places;
        if (has_tangents) {
            places = bezier_points(points, source("IN_TANGENT"), source("OUT_TANGENT"), spans);
        }
        for (std::size_t at = 0; !has_tangents && at <= spans; ++at) {
            places.emplace_back(points.vector(at % points.count));
        }
        scene_.splines.push_back(make_spline(node, places, reading_.space.to_kiln()));
    }

    Reading& reading_;
    Scene& scene_;
    Materials materials_;
    Controllers controllers_;

    /// Morphs by their geometries. Blender writes a morph for a mesh's shape keys, and never refers
    /// to it.
    std::map<const XmlNode*, const XmlNode*> loose_morphs_;
    std::map<const XmlNode*, Geometry> geometries_;
    std::map<const XmlNode*, MeshRecipe> recipes_;  ///< By their instances.
    std::map<MeshRecipe, std::uint32_t> meshes_;
    std::vector<Placement> placements_;
    std::size_t corners_ = 0;
    std::size_t read_corners_ = 0;
};

}  // namespace

void read_meshes(Reading& reading) { MeshReader(reading).read(); }

}  // namespace kiln::formats::collada
