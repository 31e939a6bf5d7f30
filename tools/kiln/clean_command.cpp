#include <fmt/format.h>

#include "kiln/manifest.h"
#include "pipeline/driver/clean.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/settings/byte_size.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

void name_what_is_left() {
    for (const os::FolderEntry& entry : os::list_folder("out")) {
        if (os::find_stamp(fmt::format("out/{}/{}", entry.name, kManifestFile))) {
            fmt::print(stderr, "Left out/{}, since Kiln has no record of writing it\n",
                       printable(entry.name));
        }
    }
}

int clean(const bool& all) {
    const Trimming trimming = all ? clean_all() : clean_store();
    fmt::print(stderr, "Removed {} from the store, which now holds {}\n",
               size_text(trimming.removed_bytes), size_text(trimming.kept_bytes));
    if (all && os::is_folder("out")) {
        name_what_is_left();
    }
    return kSuccess;
}

}  // namespace

void define_clean(Command command) {
    const auto all = std::make_shared<bool>();
    command.flag("--all", *all, "Remove the whole store, the database and the output too");
    command.runs(clean, all);
}

}  // namespace kiln::tools
