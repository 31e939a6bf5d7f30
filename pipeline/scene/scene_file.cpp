#include "pipeline/scene/scene_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formats/assimp/assimp_reader.h"
#include "formats/fbx/fbx_reader.h"
#include "formats/maya/maya_reader.h"
#include "formats/maya/needs_maya.h"
#include "pipeline/core/asset_name.h"
#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/unicode.h"
#include "pipeline/job/source_search.h"
#include "pipeline/scene/maya_export.h"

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

/// Finds the scenes that a Maya scene refers to, and holds their bytes.
class MayaReferences {
public:
    explicit MayaReferences(Conversion& conversion) : conversion_(conversion) {}

    formats::MayaFile find(const std::string& from, const std::string& written) {
        const auto [known, is_new] = paths_.try_emplace({from, written});
        if (is_new) {
            known->second = search(from, written);
        }
        const std::string& path = known->second;
        if (!contents_.contains(path)) {
            std::optional<Buffer> content = conversion_.read_side_file(path);
            if (!content) {
                throw formats::FormatError(
                    fmt::format("the scene refers to \"{}\", which is not in the project; put it "
                                "beside the scene",
                                written));
            }
            contents_[path] = std::move(*content);
        }
        return {path, contents_[path]};
    }

private:
    /// A file that no build converts is still found beside the scene.
    std::string search(const std::string& from, const std::string& written) {
        const std::string extension = canonical(extension_of(written));
        if (extension != "ma" && extension != "mb") {
            throw formats::NeedsMaya(fmt::format(
                "the scene refers to \"{}\", which is not a Maya scene; import it", written));
        }
        const std::array extensions{std::string_view(extension)};
        const std::vector<std::string> found =
            search_for_source(from, written, extensions, conversion_);
        if (found.size() > 1) {
            throw formats::FormatError(
                fmt::format("the scene refers to \"{}\", which may be {}; point it at one of them",
                            written, fmt::join(found, " or ")));
        }
        return found.empty() ? os::normal_path(from + "/../" +
                                               written.substr(written.find_last_of("/\\") + 1))
                             : found.front();
    }

    Conversion& conversion_;
    std::map<std::pair<std::string, std::string>, std::string> paths_;
    std::map<std::string, Buffer> contents_;
};

formats::Scene read_maya_file(Conversion& conversion) {
    try {
        MayaReferences references(conversion);
        return formats::read_maya({conversion.job().subject, conversion.read_source()},
                                  std::bind_front(&MayaReferences::find, &references));
    } catch (const formats::NeedsMaya&) {
        if (!conversion.options().has(kMayaCommandKey)) {
            throw;
        }
    }
    return export_through_maya(conversion);
}

}  // namespace

formats::Scene read_scene_file(Conversion& conversion) {
    const std::string& path = conversion.job().subject;
    const std::string extension = canonical(extension_of(path));
    if (extension == "fbx") {
        return formats::read_fbx(conversion.read_source());
    }
    if (extension == "ma" || extension == "mb") {
        return read_maya_file(conversion);
    }
    const auto read_side_file = [&](const std::string& it) {
        return find_side_file(conversion, it);
    };
    return formats::read_with_assimp(path, conversion.read_source(), read_side_file);
}

}  // namespace kiln::pipeline
