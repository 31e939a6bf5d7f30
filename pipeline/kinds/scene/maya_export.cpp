#include "pipeline/kinds/scene/maya_export.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "formats/bytes/format_error.h"
#include "formats/fbx/fbx_reader.h"
#include "pipeline/job/job_file.h"
#include "pipeline/job/lfs_pointer.h"
#include "pipeline/kinds/scene/maya_script.h"
#include "pipeline/kinds/scene/spec/settings.h"
#include "pipeline/kinds/texture/spec/spec.h"
#include "pipeline/names/asset_boundary.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/disk_room.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/logged_run.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

using namespace std::chrono_literals;

/// Each Maya takes a license and gigabytes, so only so many of a project's steps may hold one.
os::FileLock wait_for_a_turn(const Conversion& conversion, const std::string& folder) {
    const std::int64_t seats = conversion.options().get(scene_settings::kMayaAtOnce);
    while (true) {
        for (std::int64_t seat = 0; seat < seats; ++seat) {
            if (auto lock =
                    os::FileLock::try_to_take(fmt::format("{}/maya-{}.lock", folder, seat))) {
                return std::move(*lock);
            }
        }
        conversion.announce_wait(1s);
        std::this_thread::sleep_for(250ms);
    }
}

std::vector<std::string> maya_command(Conversion& conversion) {
    std::vector<std::string> command = conversion.options().get(scene_settings::kMayaCommand);
    const std::string program = os::find_program(command.front());
    if (program.empty()) {
        throw Accident(
            Code::kNeedsMaya,
            fmt::format("the scene needs Maya, and \"{}\" is not a program on this machine; "
                        "install it, or fix command under [maya] in kiln.toml",
                        command.front()));
    }
    conversion.depend_on({Probe::kContent, program, digest_of_file(program)});
    command.front() = program;
    return command;
}

/// The files that the scene uses. Maya's exit status means nothing, so only this tells of success.
std::optional<std::vector<std::string>> read_status(const std::string& path) {
    std::vector<std::string> lines =
        os::find_stamp(path) ? read_lines(path) : std::vector<std::string>();
    for (std::string& line : lines) {
        line = trim(line);
    }
    if (lines.empty() || lines.back() != kMayaSuccess) {
        return std::nullopt;
    }
    lines.pop_back();
    return lines;
}

/// Returns the path from the project's folder if there is one, so that other checkouts can share
/// the result. Links within the project stay, as they may change.
std::string path_to_record(const std::string& path) {
    if (const std::string project = os::working_folder() + "/"; path.starts_with(project)) {
        return path.substr(project.size());
    }
    const std::string inner = os::relative_path(path, ".");
    return inner.starts_with("../") ? path : inner;
}

/// Maya finds a scene's references by itself, so they may lie outside the project.
void depend_on_used_file(const std::string& path, std::int64_t started_ns, Conversion& conversion) {
    const std::string subject = path_to_record(path);
    std::string fault =
        why_off_limits(path, conversion.is_in_project() ? "" : conversion.job().subject);
    if (fault.empty() && is_lfs_pointer_at(path)) {
        fault = kIsLfsPointer;
    }
    if (!fault.empty()) {
        conversion.depend_on({Probe::kContent, subject, refusal_answer(fault)});
        throw Accident(Code::kFileUnreadable, fmt::format("it uses {}, which {}", subject, fault));
    }
    if (os::find_stamp(path)) {
        conversion.depend_on({Probe::kContent, subject, digest_of_file(path)});
        if (os::stamp_of(path).changed_ns >= started_ns) {
            throw SourceChanged();
        }
    }
}

/// Images are assets of their own, and do not change the export.
void depend_on_used_files(const std::vector<std::string>& used, std::int64_t started_ns,
                          Conversion& conversion) {
    for (const std::string& path : used) {
        const std::string extension = canonical(extension_of(path));
        if (std::ranges::count(texture_spec().extensions, extension) > 0) {
            continue;
        }
        depend_on_used_file(path, started_ns, conversion);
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

formats::Scene export_through_maya(Conversion& conversion) {
    const os::TemporaryFolder scratch;
    const std::string folder = os::real_path(scratch.path());
    const MayaExportPaths paths{os::real_path("."), os::real_path(conversion.job().subject),
                                folder + "/scene.fbx", folder + "/status.txt"};
    std::vector<std::string> command = maya_command(conversion);
    command.insert(command.end(), {"-script", folder + "/export.mel"});
    os::write_file(command.back(), bytes_of(maya_export_script(paths)));

    const os::FileLock turn =
        wait_for_a_turn(conversion, conversion.is_in_project() ? kStateFolder : folder);
    const std::chrono::seconds limit(conversion.options().get(scene_settings::kMayaTimeLimit));
    const std::int64_t started_ns = os::now_ns();
    conversion.announce_wait(limit + 5s);
    const os::LoggedRun run = os::run_logged(command, folder + "/log.txt", limit);
    const std::string log =
        run.last_lines.empty() ? "It printed nothing" : "Its log ends: " + run.last_lines;

    // Maya is known to hang on its way out, when all is done.
    const std::optional<std::vector<std::string>> used = read_status(paths.status);
    if (!used && run.timed_out) {
        throw Accident(Code::kConverterTimeout,
                       fmt::format("Maya did not export the scene in {} s; if it is only large, "
                                   "raise time-limit under [maya] in kiln.toml. {}",
                                   limit.count(), log));
    }
    if (!used || !os::find_stamp(paths.fbx)) {
        throw Accident(
            Code::kNeedsMaya,
            fmt::format(
                "Maya did not export the scene ({}); see that it has a license, and that the scene "
                "opens there. {}",
                run.status.describe(), log));
    }
    if (!os::had_room_to_grow(paths.fbx, folder)) {
        throw Accident(Code::kNeedsMaya,
                       "Maya ran out of room, so its export may be cut short; free some space in "
                       "the temporary folder");
    }
    depend_on_used_files(*used, started_ns, conversion);
    conversion.read_source();
    try {
        formats::Scene scene = formats::read_fbx(os::read_file(paths.fbx));
        // Its clip keeps its name, whichever way the scene is read.
        if (scene.takes.size() == 1) {
            scene.takes.front().name = "take";
        }
        return scene;
    } catch (const formats::FormatError& error) {
        throw Accident(Code::kNeedsMaya,
                       fmt::format("what Maya exported cannot be read: {}. {}", error.what(), log));
    }
}

}  // namespace kiln::pipeline
