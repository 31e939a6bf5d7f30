#include "pipeline/os/windows/command_line.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

#include "pipeline/os/folder.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"
#include "pipeline/os/windows/win32.h"

namespace kiln::pipeline::os {
namespace {

/// By the rules of the C library: backslashes are doubled only in front of a quote.
std::string quoted_for_a_program(const std::string& word) {
    if (!word.empty() && word.find_first_of(" \t\n\v\"*?") == std::string::npos) {
        return word;
    }
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char letter : word) {
        quoted.append(letter == '"' ? backslashes + 1 : 0, '\\').push_back(letter);
        backslashes = letter == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

/// Within quotes, only a few characters mean something to cmd.exe, and nothing escapes those.
std::string quoted_for_a_batch_file(const std::string& word, const std::string& batch_file) {
    if (word.find_first_of("\"%!\r\n") != std::string::npos) {
        throw std::runtime_error(fmt::format(
            "the batch file {} cannot be given \"{}\" safely, since cmd.exe acts on quotes, % and "
            "!; rename that, or run a program in place of the batch file",
            batch_file, word));
    }
    const bool is_plain = !word.empty() && word.find_first_of(" \t&|<>^(),;=") == std::string::npos;
    return is_plain ? word : '"' + word + '"';
}

bool is_batch_file(const std::string& program) {
    return has_extension(program, std::array{"bat", "cmd"});
}

std::string command_interpreter() {
    return to_utf8(text_from(
               [](wchar_t* text, DWORD size) { return GetSystemDirectoryW(text, size); })) +
           "\\cmd.exe";
}

}  // namespace

std::string join_command(const std::vector<std::string>& command) {
    const std::string found = find_program(command.front());
    if (found.empty()) {
        throw std::runtime_error(command.front() + " is not there; install it");
    }
    const std::string program = to_utf8(with_backslashes(from_native_path(native_path(found))));
    const bool is_batch = is_batch_file(program);
    std::string line = is_batch ? quoted_for_a_batch_file(program, found) : '"' + program + '"';
    for (std::size_t index = 1; index < command.size(); ++index) {
        line += " " + (is_batch ? quoted_for_a_batch_file(command[index], found)
                                : quoted_for_a_program(command[index]));
    }
    // With `call` in front, cmd.exe would read the words twice. The space keeps it from taking the
    // first and the last quote away.
    return is_batch ? fmt::format(R"("{}" /d /c @ {})", command_interpreter(), line) : line;
}

/// No program can start in a folder of more than 258 characters, and Ninja adds its own names.
std::string working_folder_for_child() {
    constexpr std::size_t kLongest = 219;
    std::string folder = from_native_path(native_path("."));
    if (to_utf16(folder).size() > kLongest) {
        throw std::runtime_error(fmt::format(
            "the path of the project's folder has more than {} characters, which is too long for "
            "Windows to run programs there; move the project, or give it a drive with `subst`",
            kLongest));
    }
    return folder;
}

std::string path_for_program(const std::string& path, const std::string& program) {
    return is_batch_file(program) ? to_utf8(with_backslashes(path)) : path;
}

}  // namespace kiln::pipeline::os
