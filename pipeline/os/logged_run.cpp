#include "pipeline/os/logged_run.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <sstream>

#include "pipeline/os/file.h"

namespace kiln::pipeline::os {
namespace {

constexpr std::size_t kKeptLines = 12;
constexpr std::size_t kKeptBytes = 2000;

std::string last_lines_of(const std::string& path) {
    std::string tail;
    read_in_pieces(path, [&](Bytes piece) {
        tail += text_of(piece);
        tail.erase(0, tail.size() - std::min(tail.size(), kKeptBytes));
    });
    std::vector<std::string> lines;
    std::istringstream stream(tail);
    for (std::string line; std::getline(stream, line);) {
        std::erase_if(line, [](unsigned char letter) { return letter < ' '; });
        if (!line.empty()) {
            lines.push_back(line);
        }
    }
    std::string joined;
    for (const std::string& line : std::span(lines).last(std::min(lines.size(), kKeptLines))) {
        joined += (joined.empty() ? "" : " / ") + line;
    }
    return joined;
}

}  // namespace

LoggedRun run_logged(const std::vector<std::string>& command, const std::string& log_path,
                     std::chrono::seconds limit) {
    // `timeout` puts the program into a group of its own, and passes a signal on to all of that.
    std::vector<std::string> words{"timeout", "--kill-after=2", std::to_string(limit.count())};
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    const Descriptor log(checked(
        open(log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600), "write", log_path));
    const Descriptor nothing(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "read", "/dev/null"));

    const auto start = std::chrono::steady_clock::now();
    const pid_t child = checked(fork(), "start", command.front());
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(nothing.number(), STDIN_FILENO);
        dup2(log.number(), STDOUT_FILENO);
        dup2(log.number(), STDERR_FILENO);
        execvp(pointers[0], pointers.data());
        _exit(127);
    }
    int status = 0;
    checked(waitpid(child, &status, 0), "wait for", command.front());
    kill(-child, SIGKILL);
    return {
        WIFSIGNALED(status) ? ExitStatus{0, WTERMSIG(status)} : ExitStatus{WEXITSTATUS(status), 0},
        std::chrono::steady_clock::now() - start >= limit, last_lines_of(log_path)};
}

}  // namespace kiln::pipeline::os
