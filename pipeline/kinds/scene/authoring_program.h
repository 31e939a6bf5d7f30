// Some scenes can be read only by the program that saved them. This is what the routes through
// Maya and Blender share.
#pragma once

#include <string>
#include <vector>

#include "pipeline/job/conversion.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/logged_run.h"

namespace kiln::pipeline {

struct AuthoringProgram {
    std::string_view name;
    const Setting<setting_types::Integer>& time_limit;
    const Setting<setting_types::Integer>& at_once;
    Code failure;  ///< The code of every failure except a timeout.
};

/// Returns the path of a program, or an empty text if there is none. The result depends on its
/// bytes, or on its absence.
std::string locate_program(const std::string& name, Conversion& conversion);

/// Returns a file's path relative to the project's folder if it lies there, so that other checkouts
/// can share the result. Links within the project are not followed, since they may change.
std::string path_to_record(const std::string& given);

/// One run of such a program, with a temporary folder. Each failure throws `Accident`, since its
/// cause may well be a license or the machine.
class ProgramRun {
public:
    ProgramRun(const AuthoringProgram& program, Conversion& conversion);

    /// Returns the absolute path of the temporary folder.
    const std::string& folder() const { return folder_; }

    /// Waits for a turn, and runs the command until it ends or its time is up.
    void run(const std::vector<std::string>& command,
             const std::vector<std::string>& variables = {});

    /// Throws for a run that left no export. The advice is what to check, unless it timed out.
    [[noreturn]] void fail_unfinished(std::string_view advice) const;

    /// Throws for an export that cannot be read.
    [[noreturn]] void fail_unreadable(std::string_view cause) const;

    /// Throws if a full disk may have cut this exported file short.
    void check_room(const std::string& path) const;

    /// Makes the result depend on a file that the program read or looked for. Throws if the file
    /// has changed since the run began, or if there is a `refusal`, which is a reason from
    /// asset_boundary.h why the file may not be used.
    void depend_on_used_file(const std::string& path, std::string refusal) const;

private:
    std::string log() const;

    AuthoringProgram program_;
    Conversion& conversion_;
    os::TemporaryFolder scratch_;
    std::string folder_;
    std::int64_t started_ns_ = 0;
    os::LoggedRun run_;
};

}  // namespace kiln::pipeline
