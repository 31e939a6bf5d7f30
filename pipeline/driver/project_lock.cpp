#include "pipeline/driver/project_lock.h"

#include "pipeline/names/project_paths.h"
#include "pipeline/os/folder.h"
#include "pipeline/report/progress.h"
#include "pipeline/settings/settings_file.h"

namespace kiln::pipeline {

os::FileLock lock_project() {
    read_settings_file();
    os::make_folders(kStateFolder);
    return {kLockFile, [] { Progress().print("Waiting for another build of this project"); }};
}

}  // namespace kiln::pipeline
