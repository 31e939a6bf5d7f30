// A small interface to CLI11, whose header takes longer to compile than any file of ours.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace kiln::tools {

inline constexpr int kSuccess = 0;
inline constexpr int kAssetFault = 1;
inline constexpr int kWrongCall = 2;

/// Declares a command's arguments. Their variables must live until the command has run.
///
/// A name without dashes is a positional argument, and an option without help is hidden. After a
/// space, a name may tell what its value is: "--trace FILE", or the choices that a shell offers,
/// "--pose saved|bind". Name a path FILE or DIR, and its backslashes become slashes on Windows.
class Command {
public:
    explicit Command(CLI::App& app, int& status) : app_(app), status_(status) {}

    /// Adds a subcommand. One with an empty help is hidden.
    Command subcommand(const std::string& name, const std::string& help);

    /// Marks a subcommand that another program defines, and describes in its own manual page.
    void refer_to_own_page(const std::string& subcommand);

    /// These add a flag or an option. Parsing writes to its variable, which must last until then.
    void flag(const std::string& name, bool& value, const std::string& help);
    void option(const std::string& name, std::string& value, const std::string& help);
    void option(const std::string& name, std::vector<std::string>& values, const std::string& help);
    void option(const std::string& name, std::optional<double>& value, const std::string& help);
    void option(const std::string& name, int& value, int least, const std::string& help);
    void required(const std::string& name, std::string& value, const std::string& help);

    /// Runs `action` on `arguments`, and keeps those alive. The action gives the exit status.
    template <class Arguments>
    void runs(int (*action)(const Arguments&), const std::shared_ptr<Arguments>& arguments) {
        on_run([action, arguments] { return action(*arguments); });
    }

private:
    void on_run(const std::function<int()>& action);

    CLI::App& app_;
    int& status_;
};

struct Program {
    std::string name;
    std::string summary;
    std::function<void(Command&)> define;
};

/// Parses the arguments and runs the command. Every command has -C and --help. An exception
/// becomes a message and an exit status.
///
/// Two options describe the program in place of running it: --manual, alone, prints its manual
/// page, and --complete=WORD, after the words so far, prints what a shell may offer for WORD.
int run_program(const Program& program, int argc, char** argv);

/// Writes to standard output, and throws if that fails.
void print_result(std::string_view text);

}  // namespace kiln::tools
