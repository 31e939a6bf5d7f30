#include <fmt/format.h>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/driver/watch/watcher.h"
#include "pipeline/os/file.h"
#include "pipeline/report/terminal_report.h"
#include "pipeline/settings/settings_file.h"
#include "tools/kiln/build_options.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct WatchArguments {
    BuildOptions options;
    bool polls = false;
};

/// Builds, and returns the files that the steps read. Nothing that goes wrong ends the watch: the
/// next save may fix it.
Paths build_once(Builder& builder, const Paths& changed, const BuildOptions& options) {
    const auto start = std::chrono::steady_clock::now();
    try {
        if (const std::optional<Outcome> outcome = builder.rebuild(changed)) {
            options.print(*outcome, start);
            return outcome->inputs;
        }
    } catch (const SettingsError& error) {
        fmt::print(stderr, "{}\n", error.what());
    } catch (const std::exception& error) {
        fmt::print(stderr, "kiln: error: {}\n", printable(error.what()));
    }
    return {};
}

/// Watches a build's inputs. Returns the new ones that were saved during that build, before
/// anything watched them.
Paths start_watching(const Paths& inputs, std::int64_t build_start_ns, Watcher& watcher,
                     Paths& known) {
    watcher.add(inputs);
    Paths missed;
    for (const std::string& path : inputs) {
        if (known.insert(path).second &&
            os::find_stamp(path).value_or(os::Stamp()).changed_ns >= build_start_ns) {
            missed.insert(path);
        }
    }
    return missed;
}

int watch(const WatchArguments& arguments) {
    read_settings_file();
    BuildRequest request = arguments.options.checked_request();
    request.keep_going = true;
    request.notes_inputs = true;
    request.stays = true;
    Builder builder(request);
    const std::unique_ptr<Watcher> watcher =
        arguments.polls ? watch_by_polling() : watch_by_events();
    Paths known{kSettingsFile};
    watcher->add(known);
    fmt::print(stderr, "Watching; Ctrl-C stops\n");
    const auto is_read = [&](const std::string& path) { return builder.may_read(path); };
    const auto tell_of_wait = [](const std::string& path) {
        fmt::print(stderr, "Waiting for {}, which is still being written\n", printable(path));
    };
    for (Paths changed{kAnything};;) {
        const std::int64_t start = os::now_ns();
        const Paths inputs = build_once(builder, changed, arguments.options);
        const Paths missed = start_watching(inputs, start, *watcher, known);
        changed = missed.empty() ? watcher->wait(is_read, tell_of_wait) : missed;
    }
}

}  // namespace

void define_watch(Command command) {
    const auto arguments = std::make_shared<WatchArguments>();
    arguments->options.add_to(command);
    command.flag("--poll", arguments->polls,
                 "Look for changes again and again, as a network share needs");
    command.runs(watch, arguments);
}

}  // namespace kiln::tools
