#include "pipeline/build/project_lock.h"

#include "pipeline/core/os/folder.h"
#include "pipeline/core/project_paths.h"
#include "pipeline/core/settings/settings_file.h"
#include "pipeline/report/progress.h"

namespace kiln::pipeline {

os::FileLock lock_project() {
    read_settings_file();
    os::make_folders(kStateFolder);
    return {kLockFile, [] { Progress().print("Waiting for another build of this project"); }};
}

}  // namespace kiln::pipeline
