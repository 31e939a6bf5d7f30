#include <fmt/core.h>

#include "pipeline/build/clean.h"
#include "pipeline/core/byte_size.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

int clean(const bool& all) {
    const Trimming trimming = all ? clean_all() : clean_store();
    fmt::print(stderr, "Removed {} from the store, which now holds {}\n",
               size_text(trimming.removed_bytes), size_text(trimming.kept_bytes));
    return kSuccess;
}

}  // namespace

void define_clean(Command command) {
    const auto all = std::make_shared<bool>();
    command.flag("--all", *all, "Remove the whole store, the database and the output too");
    command.runs(clean, all);
}

}  // namespace kiln::tools
