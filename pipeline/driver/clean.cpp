#include "pipeline/driver/clean.h"

#include "pipeline/driver/database/result_log.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/project_lock.h"
#include "pipeline/link/header.h"
#include "pipeline/link/output_folder.h"
#include "pipeline/names/project_paths.h"
#include "pipeline/os/folder.h"
#include "pipeline/report/page/page.h"

namespace kiln::pipeline {
namespace {

enum class AfterALoss { kKeepResults, kRemoveResults };

/// A database that has seen no build cannot tell which results are in use.
Trimming trim(AfterALoss after_a_loss) {
    Database database = open_database();
    const bool keeps_all =
        after_a_loss == AfterALoss::kKeepResults &&
        !database.query("SELECT 1 FROM steps UNION ALL SELECT 1 FROM published").next();
    if (keeps_all && !has_results(database)) {
        restore_results_from_log(database);
    }
    os::remove_all(kJobsFolder);
    os::remove_all(kPreviewsFolder);
    return trim_store(keeps_all ? UINT64_MAX : 0, database, ObjectStore(kStoreFolder));
}

/// Returns the output folders that the database knows. A release that someone has copied into out/
/// is not among them.
std::vector<std::string> built_folders() try {
    Database database = open_database();
    Query rows =
        database.query("SELECT DISTINCT platform FROM steps UNION SELECT platform FROM published");
    std::vector<std::string> folders;
    while (rows.next()) {
        folders.push_back("out/" + rows.text());
    }
    return folders;
} catch (const DatabaseDamaged&) {
    return {};
}

bool is_generated_header(const std::string& path) {
    return os::find_stamp(path) &&
           text_of(os::read_file(path)).starts_with("// Written by `kiln build`.");
}

void remove_output(const OutputFolder& folder) {
    if (!os::is_folder(folder.path())) {
        return;
    }
    if (const std::string header = folder.path_of(kHeaderFile); is_generated_header(header)) {
        os::remove_all(header);
    }
    if (const std::string report = folder.path_of(page::kReportFile); page::is_page(report)) {
        os::remove_all(report);
    }
    folder.remove_manifest();
    folder.remove_packs_except({});
    os::remove_if_empty(folder.path());
}

}  // namespace

Trimming clean_store() {
    const os::FileLock lock = lock_project();
    try {
        return trim(AfterALoss::kKeepResults);
    } catch (const DatabaseDamaged&) {
        delete_database();
        return trim(AfterALoss::kKeepResults);
    }
}

Trimming clean_all() {
    const os::FileLock lock = lock_project();
    for (const std::string& folder : built_folders()) {
        remove_output(OutputFolder(folder));
    }
    delete_database();
    const Trimming trimming = trim(AfterALoss::kRemoveResults);
    delete_database();
    return trimming;
}

}  // namespace kiln::pipeline
