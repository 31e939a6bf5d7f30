#include <fmt/core.h>

#include "pipeline/core/settings_file.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/watch/watcher.h"
#include "tools/kiln/build_options.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    BuildOptions options;
    bool polls = false;
};

/// Nothing that goes wrong ends the watch: the next save may mend it.
void build_once(Builder& builder, const Paths& changed, Watcher& watcher,
                const BuildOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    try {
        if (const std::optional<Outcome> outcome = builder.rebuild(changed)) {
            watcher.add(outcome->inputs);
            options.print(*outcome, start);
        }
    } catch (const SettingsError& error) {
        fmt::print(stderr, "{}\n", error.what());
    } catch (const std::exception& error) {
        fmt::print(stderr, "kiln: error: {}\n", printable(error.what()));
    }
}

int watch(const Arguments& arguments) {
    read_settings_file();
    BuildRequest request = arguments.options.checked_request();
    request.keep_going = true;
    request.notes_inputs = true;
    request.stays = true;
    Builder builder(request);
    const std::unique_ptr<Watcher> watcher =
        arguments.polls ? watch_by_polling() : watch_by_events();
    watcher->add({kSettingsFile});
    fmt::print(stderr, "Watching; Ctrl-C stops\n");
    const auto is_of_use = [&](const std::string& path) { return builder.may_use(path); };
    for (Paths changed{kAnything};; changed = watcher->wait(is_of_use)) {
        build_once(builder, changed, *watcher, arguments.options);
    }
}

}  // namespace

void define_watch(Command command) {
    const auto arguments = std::make_shared<Arguments>();
    arguments->options.add_to(command);
    command.flag("--poll", arguments->polls,
                 "Look for changes again and again, as a network share needs");
    command.runs(watch, arguments);
}

}  // namespace kiln::tools
