#include "pipeline/kinds/scene/maya/maya_export.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/fbx/fbx_reader.h"
#include "pipeline/kinds/scene/authoring_program.h"
#include "pipeline/kinds/scene/maya/maya_script.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/file.h"
#include "pipeline/os/path.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

/// On Windows, Maya has a program of its own in place of `-batch`. One kiln.toml serves both.
std::vector<std::string> with_batch_program(std::vector<std::string> command) {
    const std::string program = os::find_program(command.front());
    const bool is_maya = canonical(without_extension(file_name(program))) == "maya";
    const std::string batch = std::string(folder_of(program)) + "/mayabatch";
    if (is_maya && !os::find_program(batch).empty() && std::erase(command, "-batch") > 0) {
        command.front() = batch;
    }
    return command;
}

std::vector<std::string> maya_command(Conversion& conversion) {
    std::vector<std::string> command =
        with_batch_program(conversion.options().get(scene_settings::kMayaCommand));
    const std::string program = locate_program(command.front(), conversion);
    if (program.empty()) {
        throw Accident(
            Code::kNeedsMaya,
            fmt::format("the scene needs Maya, and \"{}\" is not a program on this machine; "
                        "install it, or fix command under [maya] in kiln.toml",
                        command.front()));
    }
    command.front() = program;
    return command;
}

/// Maya finds a scene's references by itself, so they may lie outside the project. Images are
/// assets of their own, and do not change the export.
void depend_on_references(const std::vector<std::string>& used, const ProgramRun& maya,
                          const Conversion& conversion) {
    const std::string trusted = conversion.is_in_project() ? "" : conversion.job().subject;
    for (const std::string& path : used) {
        const std::string extension = canonical(extension_of(path));
        if (std::ranges::count(texture_spec().extensions, extension) > 0) {
            continue;
        }
        maya.depend_on_used_file(path, why_off_limits(path, trusted));
        const bool is_scene =
            extension == "ma" || extension == "mb" || extension == "fbx" || extension == "abc";
        if (is_scene && !os::find_stamp(path)) {
            throw Accident(Code::kNeedsMaya,
                           fmt::format("Maya did not find {}, which the scene refers to; fix the "
                                       "path in its Reference Editor",
                                       path));
        }
    }
}

}  // namespace

formats::Scene export_through_maya(Conversion& conversion, std::optional<bool> is_z_up) {
    ProgramRun maya(
        {"Maya", scene_settings::kMayaTimeLimit, scene_settings::kMayaAtOnce, Code::kNeedsMaya},
        conversion);
    const MayaExportPaths paths{os::real_path("."), os::real_path(conversion.job().subject),
                                maya.folder() + "/scene.fbx", maya.folder() + "/status.txt"};
    std::vector<std::string> command = maya_command(conversion);
    command.insert(command.end(), {"-script", maya.folder() + "/export.mel"});
    const MayaScript script = maya_export_script(paths, is_z_up);
    os::write_file(command.back(), bytes_of(script.text));
    maya.run(command, script.variables);

    // Only the status file tells of success. Maya's exit status means nothing, and it may hang
    // after it has exported.
    const std::optional<std::vector<std::string>> used = read_maya_status(paths.status);
    if (!used || !os::find_stamp(paths.fbx)) {
        maya.fail_unfinished("see that it has a license, and that the scene opens there");
    }
    maya.check_room(paths.fbx);
    depend_on_references(*used, maya, conversion);
    conversion.read_source();
    try {
        formats::Scene scene = formats::read_fbx(os::read_file(paths.fbx));
        // The clip has the same name as when Kiln reads the scene itself.
        if (scene.takes.size() == 1) {
            scene.takes.front().name = "take";
        }
        return scene;
    } catch (const formats::FormatError& error) {
        maya.fail_unreadable(error.what());
    }
}

}  // namespace kiln::pipeline
