#include "formats/assimp/collada/collada_reader.h"

#include <glm/ext/matrix_transform.hpp>

#include "formats/assimp/collada/meshes.h"
#include "formats/assimp/collada/nodes.h"
#include "formats/assimp/collada/takes.h"
#include "formats/assimp/words.h"
#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using collada::child;

Space collada_space(const XmlNode& asset) {
    const std::string_view up = trimmed(child(asset, "up_axis").text);
    glm::dmat3 axes(1);
    if (up == "Z_UP") {
        axes = z_up_to_y_up();
    } else if (up == "X_UP") {
        axes = {0, 1, 0, -1, 0, 0, 0, 0, 1};
    }
    return Space(glm::dmat4(axes * to_number(trimmed(child(asset, "unit")["meter"])).value_or(1)));
}

/// A file that does not say which of its scenes to show has its first one shown.
const XmlNode& shown_scene(const collada::Document& document) {
    const XmlNode& named = document.find(
        "visual_scene", child(child(document.root(), "scene"), "instance_visual_scene")["url"]);
    return collada::exists(named)
               ? named
               : child(child(document.root(), "library_visual_scenes"), "visual_scene");
}

}  // namespace

Scene read_collada(Bytes file) {
    const collada::Document document(file);
    collada::Reading reading{document, collada_space(child(document.root(), "asset"))};
    // Physical scenes and materials have no effect without models, which are reported.
    reading.omit_others(
        document.root(),
        {"scene", "library_animation_clips", "library_animations", "library_cameras",
         "library_controllers", "library_effects", "library_geometries", "library_images",
         "library_lights", "library_materials", "library_nodes", "library_visual_scenes",
         "library_physics_scenes", "library_physics_materials"});
    const XmlNode& shown = shown_scene(document);
    for (const XmlNode& other :
         collada::children(child(document.root(), "library_visual_scenes"), "visual_scene")) {
        if (&other != &shown && other.child("node") != nullptr) {
            reading.omit("the further scene \"" + collada::name_of(other) + "\"",
                         "export it to a file of its own");
        }
    }
    collada::read_nodes(shown, reading);
    collada::read_meshes(reading);
    collada::read_takes(reading);
    return std::move(reading.scene);
}

}  // namespace kiln::formats
