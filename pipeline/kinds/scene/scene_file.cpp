#include "pipeline/kinds/scene/scene_file.h"

#include "formats/assimp/assimp_reader.h"
#include "formats/fbx/fbx_reader.h"
#include "formats/gltf/gltf_reader.h"
#include "pipeline/kinds/scene/blender/blender_export.h"
#include "pipeline/kinds/scene/maya/maya_scene.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/allocation_limit.h"

namespace kiln::pipeline {
namespace {

using SceneReader = formats::Scene(const std::string& path, Bytes file,
                                   const formats::SideFileReader&);

/// Assimp and Draco allocate for the counts that a file states, before they see whether the data is
/// there.
formats::Scene read_with_library(SceneReader& read, Conversion& conversion) {
    const auto read_side_file = [&](const std::string& path) {
        std::optional<Buffer> content;
        os::with_allocation_limit(os::kLargestBlock,
                                  [&] { content = conversion.read_side_file(path); });
        os::raise_allocation_limit(content ? content->size() * os::kReadersBlockPerByte : 0);
        return content;
    };
    const Buffer file = conversion.read_source();
    formats::Scene scene;
    os::with_allocation_limit(os::kReadersBlock + file.size() * os::kReadersBlockPerByte, [&] {
        scene = read(conversion.job().subject, file, read_side_file);
    });
    return scene;
}

}  // namespace

formats::Scene read_scene_file(Conversion& conversion) {
    const std::string extension = canonical(extension_of(conversion.job().subject));
    if (extension == "fbx") {
        return formats::read_fbx(conversion.read_source());
    }
    if (extension == "blend") {
        return export_through_blender(conversion);
    }
    if (extension == "ma" || extension == "mb") {
        return read_maya_scene(conversion);
    }
    const bool is_gltf = extension == "gltf" || extension == "glb";
    return read_with_library(is_gltf ? formats::read_gltf : formats::read_with_assimp, conversion);
}

}  // namespace kiln::pipeline
