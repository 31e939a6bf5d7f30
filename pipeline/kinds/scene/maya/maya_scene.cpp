#include "pipeline/kinds/scene/maya/maya_scene.h"

#include <fmt/format.h>

#include "formats/fbx/creation_time.h"
#include "formats/fbx/fbx_reader.h"
#include "formats/maya/binary/chunks.h"
#include "formats/maya/needs_maya.h"
#include "formats/maya/save_time.h"
#include "pipeline/kinds/scene/maya/maya_export.h"
#include "pipeline/kinds/scene/maya/maya_references.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

std::optional<bool> is_z_up_by_rule(const Options& options) {
    const auto axis = options.get(scene_settings::kUpAxis);
    return axis ? std::optional(axis == scene_settings::Axis::kZ) : std::nullopt;
}

formats::Scene read_through_maya(Conversion& conversion, std::string_view cause) {
    try {
        return export_through_maya(conversion, is_z_up_by_rule(conversion.options()));
    } catch (const Accident& error) {
        throw Accident(error.code(),
                       fmt::format("{}. It goes to Maya because {}", error.what(), cause));
    }
}

/// Returns the path of the FBX file that has the source's name, or an empty text.
std::string find_export(Conversion& conversion) {
    if (!conversion.is_in_project()) {
        return "";
    }
    for (std::string& path :
         conversion.find_sources(Probe::kName, asset_name(conversion.job().subject))) {
        if (canonical(extension_of(path)) == "fbx") {
            return std::move(path);
        }
    }
    return "";
}

void report_if_stale(const std::string& path, Bytes exported, Bytes source,
                     Conversion& conversion) {
    const auto exported_at = formats::read_fbx_creation_time(exported);
    const auto saved_at = formats::read_maya_save_time(source);
    if (exported_at && saved_at && *exported_at < *saved_at) {
        conversion.report(
            {Code::kExportStale,
             fmt::format("the scene was saved after {} was exported, so the game may lack "
                         "its last changes; export it again",
                         path)});
    }
}

/// Returns nothing if the source has no export beside it.
std::optional<formats::Scene> read_export(Conversion& conversion, Bytes source,
                                          std::string_view cause) {
    const std::string path = find_export(conversion);
    const std::optional<Buffer> exported =
        path.empty() ? std::nullopt : conversion.read_side_file(path);
    if (!exported) {
        return std::nullopt;
    }
    conversion.report({Code::kFileShadowed,
                       fmt::format("{} is built in place of this file, because {}", path, cause)});
    try {
        report_if_stale(path, *exported, source, conversion);
        return formats::read_fbx(*exported);
    } catch (const formats::FormatError& error) {
        throw formats::FormatError(fmt::format("in {}, {}", path, error.what()));
    }
}

}  // namespace

formats::Scene read_maya_scene(Conversion& conversion) {
    const bool has_maya = !conversion.options().get(scene_settings::kMayaCommand).empty();
    const Buffer source = conversion.read_source();
    MayaReferences references(conversion);
    bool has_binary = formats::maya::is_maya_binary(text_of(source));
    const auto find_reference = [&](const std::string& from, const std::string& written) {
        formats::MayaFile file = references.find(from, written);
        has_binary = has_binary || formats::maya::is_maya_binary(text_of(file.bytes));
        return file;
    };
    try {
        return formats::read_maya({conversion.job().subject, source}, find_reference,
                                  is_z_up_by_rule(conversion.options()));
    } catch (const formats::FormatError& error) {
        // The binary format is not published, so Maya has the last word on it.
        if (!has_binary && dynamic_cast<const formats::NeedsMaya*>(&error) == nullptr) {
            throw;
        }
        if (has_maya) {
            return read_through_maya(conversion, error.what());
        }
        if (std::optional<formats::Scene> scene = read_export(conversion, source, error.what())) {
            return std::move(*scene);
        }
        throw;
    }
}

}  // namespace kiln::pipeline
