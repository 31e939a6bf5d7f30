// Stands in for a studio's own command. Its first word says what it does.
#include <fmt/format.h>

#include <cstdio>
#include <thread>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"
#include "pipeline/os/windows/win32.h"

namespace {

namespace os = kiln::pipeline::os;
using Words = std::vector<std::string>;

void print_words(const Words& words) {
    for (const std::string& word : std::span(words).subspan(1)) {
        fmt::print("[{}]", word);
    }
}

/// include OUT DEPFILE INPUT. The input holds the path of the file to copy. The depfile has drives
/// and backslashes, as a compiler for Windows writes.
void copy_included_file(const Words& words) {
    const auto spelled = [](const std::string& path) {
        return os::to_utf8(os::with_backslashes(os::absolute_path(path)));
    };
    const std::string included(kiln::text_of(os::read_file(words.at(3))));
    os::write_file(words.at(1), os::read_file(included));
    const std::string rule = fmt::format("{}: {}\r\n", spelled(words.at(1)), spelled(included));
    os::write_file(words.at(2), kiln::bytes_of(rule));
}

[[noreturn]] void hold_a_lock() {
    const os::FileLock lock("held", [] {});
    os::write_file("waiting", {});
    while (true) {
        std::this_thread::sleep_for(std::chrono::hours(1));
    }
}

/// stall INPUT OUT. The second run in a project starts a child that never ends, and waits for it.
void copy_or_stall(const Words& words) {
    if (os::find_stamp("first") && !os::find_stamp("waiting")) {
        std::wstring line = os::to_utf16('"' + os::own_program() + "\" hold");
        STARTUPINFOW startup{.cb = sizeof startup};
        PROCESS_INFORMATION child{};
        CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, CREATE_NEW_PROCESS_GROUP,
                       nullptr, nullptr, &startup, &child);
        WaitForSingleObject(child.hProcess, INFINITE);
    }
    os::write_file("first", {});
    os::write_file(words.at(2), os::read_file(words.at(1)));
}

}  // namespace

int main(int argc, char** argv) try {
    os::set_up_program();
    const Words words(argv + 1, argv + argc);
    if (words.at(0) == "print") {
        print_words(words);
    } else if (words.at(0) == "include") {
        copy_included_file(words);
    } else if (words.at(0) == "hold") {
        hold_a_lock();
    } else if (words.at(0) == "stall") {
        copy_or_stall(words);
    } else if (words.at(0) == "run") {
        os::replace_process({words.begin() + 1, words.end()});
    }
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
