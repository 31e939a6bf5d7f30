#include "tools/cli/command_line.h"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <cstdio>

#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"
#include "pipeline/report/terminal_report.h"
#include "tools/cli/completion.h"
#include "tools/cli/manual_page.h"

namespace kiln::tools {
namespace {

std::string without_value(const std::string& name) { return name.substr(0, name.find(' ')); }

/// The names of the values that are paths; see `Command`.
constexpr std::array<std::string_view, 7> kPathValues{"DIR", "FILE", "FILE|DIR", "FILES",
                                                      "NEW", "OLD",  "SOURCE"};

/// An asset's name has folders too, but the NAME after an option is some other name.
bool takes_a_path(std::string_view name) {
    return std::ranges::count(kPathValues, name.substr(name.find(' ') + 1)) > 0 || name == "NAME";
}

CLI::Option* describe(CLI::Option* option, const std::string& name) {
    if (takes_a_path(name)) {
        option->transform(pipeline::os::with_slashes);
    }
    if (const std::size_t space = name.find(' '); space != std::string::npos) {
        option->type_name(name.substr(space + 1));
    }
    return option->get_description().empty() ? option->group("") : option;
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

CommandOutline outline_of(const CLI::App& app) {
    CommandOutline outline{app.get_name(), app.get_description(), app.get_footer()};
    for (const CLI::Option* option : app.get_options()) {
        OptionOutline own{.help = option->get_description(),
                          .default_value = option->get_default_str(),
                          .is_positional = option->get_positional(),
                          .is_required = option->get_required(),
                          .is_repeated = option->get_items_expected_max() > 1};
        own.names =
            CLI::detail::split(option->get_name(own.is_positional, !own.is_positional), ',');
        if (option->get_items_expected_max() > 0) {
            own.value = option->get_type_name().substr(0, option->get_type_name().find(':'));
        }
        if (!option->get_group().empty()) {
            outline.options.push_back(own);
        }
    }
    for (const CLI::App* command : app.get_subcommands({})) {
        if (!command->get_group().empty()) {
            outline.commands.push_back(outline_of(*command));
        }
    }
    return outline;
}

bool describe_if_asked(const CLI::App& app, std::vector<std::string_view> words) {
    constexpr std::string_view kComplete = "--complete=";
    if (words.size() == 1 && words.front() == "--manual") {
        print_result(manual_page(outline_of(app), KILN_VERSION));
        return true;
    }
    if (!words.empty() && words.back().starts_with(kComplete)) {
        const std::string_view start = words.back().substr(kComplete.size());
        words.pop_back();
        print_result(completions(outline_of(app), words, start));
        return true;
    }
    return false;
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

void Command::refer_to_own_page(const std::string& subcommand) {
    app_.get_subcommand(subcommand)
        ->footer(fmt::format("See {}-{}(1).", app_.get_name(), subcommand));
}

void Command::flag(const std::string& name, bool& value, const std::string& help) {
    describe(app_.add_flag(name, value, help), name);
}

void Command::option(const std::string& name, std::string& value, const std::string& help) {
    describe(app_.add_option(without_value(name), value, help), name)->capture_default_str();
}

void Command::option(const std::string& name, std::vector<std::string>& values,
                     const std::string& help) {
    // An option takes one value each time, and so leaves the positional arguments after it alone.
    describe(app_.add_option(without_value(name), values, help), name)
        ->allow_extra_args(!name.starts_with('-'));
}

void Command::option(const std::string& name, std::optional<double>& value,
                     const std::string& help) {
    const auto set = [&value](double given) { value = given; };
    describe(app_.add_option_function<double>(without_value(name), set, help), name);
}

void Command::option(const std::string& name, int& value, int least, const std::string& help) {
    constexpr int kMost = 1'000'000;
    describe(app_.add_option(name, value, help), name)
        ->check(CLI::Range(least, kMost).description(""));
}

void Command::required(const std::string& name, std::string& value, const std::string& help) {
    describe(app_.add_option(without_value(name), value, help), name)->required();
}

void Command::on_run(const std::function<int()>& action) {
    app_.callback([action, &status = status_] { status = action(); });
}

int run_program(const Program& program, int argc, char** argv) {
    pipeline::os::set_up_program();
    CLI::App app(program.summary, program.name);
    try {
        int status = kSuccess;
        app.set_version_flag("--version", "kiln " KILN_VERSION);
        add_folder_option(app);
        Command command(app, status);
        program.define(command);
        if (!describe_if_asked(app, {argv + 1, argv + argc})) {
            app.parse(argc, argv);
        }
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
