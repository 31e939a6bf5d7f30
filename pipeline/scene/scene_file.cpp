#include "pipeline/scene/scene_file.h"

#include <algorithm>

#include "formats/assimp/assimp_reader.h"
#include "formats/fbx/fbx_reader.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

/// A scene that works on Windows may name its side file with backslashes, or in another case.
std::optional<Buffer> find_side_file(Conversion& conversion, std::string path) {
    std::ranges::replace(path, '\\', '/');
    path = os::normal_path(path);
    std::optional<Buffer> content = conversion.read_side_file(path);
    if (!content && path.starts_with(kAssetsPrefix)) {
        for (const std::string& found : conversion.find_sources(Probe::kName, asset_name(path))) {
            if (canonical(found) == canonical(path)) {
                return conversion.read_side_file(found);
            }
        }
    }
    return content;
}

}  // namespace

formats::Scene read_scene_file(Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    if (canonical(extension_of(path)) == "fbx") {
        return formats::read_fbx(conversion.read_source());
    }
    const auto read_side_file = [&](const std::string& it) {
        return find_side_file(conversion, it);
    };
    return formats::read_with_assimp(path, conversion.read_source(), read_side_file);
}

}  // namespace kiln::pipeline
