#include "tools/cli/command_line.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cstdio>

#include "pipeline/core/os/folder.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/usage_error.h"
#include "pipeline/report/terminal_report.h"

namespace kiln::tools {
namespace {

void hide_without_help(CLI::Option* option) {
    if (option->get_description().empty()) {
        option->group("");
    }
}

void enter_folder(const std::string& folder) {
    if (!pipeline::os::is_folder(folder)) {
        throw pipeline::UsageError(folder + " is not a folder");
    }
    pipeline::os::change_folder(folder);
}

void add_folder_option(CLI::App& app) {
    app.add_option_function<std::string>("-C", enter_folder, "Run in this folder")
        ->type_name("DIR");
}

/// CLI11 would only say that a subcommand is required.
std::string explain(const CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining();
    std::vector<std::string_view> commands;
    for (const CLI::App* command : app.get_subcommands({})) {
        if (!command->get_group().empty()) {
            commands.push_back(command->get_name());
        }
    }
    if (commands.empty() || unknown.empty() || unknown.front().starts_with('-') ||
        !app.get_subcommands().empty()) {
        return fmt::format("{}; --help shows how to call it", error.what());
    }
    return fmt::format("\"{}\" is not a command{}", unknown.front(),
                       pipeline::suggest_or_list(unknown.front(), commands));
}

int fail(const Program& program, std::string_view message, int status) {
    fmt::print(stderr, "{}: error: {}\n", program.name, pipeline::printable(message));
    return status;
}

}  // namespace

Command Command::subcommand(const std::string& name, const std::string& help) {
    app_.require_subcommand(1);
    CLI::App* command = app_.add_subcommand(name, help);
    command->group(help.empty() ? "" : "Commands");
    add_folder_option(*command);
    return Command(*command, status_);
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
    hide_without_help(app_.add_flag(name, value, help));
}

void Command::option(const std::string& name, std::string& value, const std::string& help) {
    hide_without_help(app_.add_option(name, value, help)->capture_default_str());
}

void Command::option(const std::string& name, std::vector<std::string>& values,
                     const std::string& help) {
    app_.add_option(name, values, help);
}

void Command::option(const std::string& name, std::optional<double>& value,
                     const std::string& help) {
    app_.add_option_function<double>(name, [&value](double given) { value = given; }, help);
}

void Command::option(const std::string& name, int& value, int least, const std::string& help) {
    constexpr int kMost = 1'000'000;
    hide_without_help(
        app_.add_option(name, value, help)->check(CLI::Range(least, kMost).description("")));
}

void Command::required(const std::string& name, std::string& value, const std::string& help) {
    app_.add_option(name, value, help)->required();
}

void Command::on_run(const std::function<int()>& action) {
    app_.callback([action, &status = status_] { status = action(); });
}

int run_program(const Program& program, int argc, char** argv) {
    CLI::App app(program.summary, program.name);
    try {
        int status = kSuccess;
        app.set_version_flag("--version", "kiln " KILN_VERSION);
        add_folder_option(app);
        Command command(app, status);
        program.define(command);
        app.parse(argc, argv);
        return status;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        return fail(program, explain(app, error), kWrongCall);
    } catch (const pipeline::SettingsError& error) {
        fmt::print(stderr, "{}\n", error.what());
        return kWrongCall;
    } catch (const pipeline::UsageError& error) {
        return fail(program, error.what(), kWrongCall);
    } catch (const std::exception& error) {
        return fail(program, error.what(), kAssetFault);
    }
}

void print_result(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() ||
        std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the result");
    }
}

}  // namespace kiln::tools
