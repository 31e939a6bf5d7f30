#include <fmt/format.h>

#include "pipeline/driver/database/history.h"
#include "pipeline/driver/database/schema.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct HistoryArguments {
    std::string subject;
    Target target;
    bool reverse = false;
};

/// Closes the database before anything is printed, since a pager would keep builds from saving.
template <class Ask>
auto ask_database(Ask ask, const HistoryArguments& arguments) {
    Database database = open_existing_database();
    return ask(database, checked_target(arguments.target).name(), arguments.subject);
}

int print_why(const HistoryArguments& arguments) {
    for (const StepHistory& step : ask_database(why, arguments)) {
        std::string how = step.restored
                              ? "restored from the store or the cache"
                              : fmt::format("converted by kiln-{} in {:.1f} ms", step.converter,
                                            static_cast<double>(step.microseconds) / 1000);
        how = step.failed ? "tried without success (`kiln build` tells why)" : how;
        print_result(fmt::format("{} was {} at {}, because {}\n", printable(step.subject), how,
                                 step.changed_at, printable(step.reason)));
    }
    return kSuccess;
}

int print_deps(const HistoryArguments& arguments) {
    for (const std::string& path :
         ask_database(arguments.reverse ? users_of : files_used_by, arguments)) {
        print_result(printable(path) + "\n");
    }
    return kSuccess;
}

}  // namespace

void define_why(Command command) {
    const auto arguments = std::make_shared<HistoryArguments>();
    command.required("NAME", arguments->subject, "An asset's name, a language, or a source's path");
    add_target_options(command, arguments->target);
    command.runs(print_why, arguments);
}

void define_deps(Command command) {
    const auto arguments = std::make_shared<HistoryArguments>();
    command.required("FILE", arguments->subject, "A file's path, or an asset's name");
    command.flag("--reverse", arguments->reverse, "List the sources that use it");
    add_target_options(command, arguments->target);
    command.runs(print_deps, arguments);
}

}  // namespace kiln::tools
