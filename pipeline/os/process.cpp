#include "pipeline/os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace kiln::pipeline::os {
namespace {

std::vector<char*> to_pointers(const std::vector<std::string>& words) {
    std::vector<char*> pointers;
    for (const std::string& word : words) {
        pointers.push_back(const_cast<char*>(word.c_str()));
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& variables) {
    std::vector<std::string> environment = variables;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(variables, [&](const auto& it) { return it.starts_with(name); })) {
            environment.emplace_back(inherited);
        }
    }
    return environment;
}

}  // namespace

std::string ExitStatus::describe() const {
    return signal != 0 ? strsignal(signal) : "exit status " + std::to_string(code);
}

Process::Process(const std::vector<std::string>& command,
                 const std::vector<std::string>& variables) {
    std::array<int, 2> ends{};
    checked(pipe2(ends.data(), O_CLOEXEC), "start", command.front());
    output_ = Descriptor(ends[0]);
    const Descriptor childs_end(ends[1]);
    const std::vector<std::string> environment = environment_with(variables);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, childs_end.number(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    const int error = posix_spawnp(&id_, command.front().c_str(), &actions, nullptr,
                                   to_pointers(command).data(), to_pointers(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) {
        throw std::runtime_error(command.front() + " is not there; install it");
    }
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), "cannot start " + command.front());
    }
}

Process::~Process() {
    if (id_ != 0) {
        output_ = Descriptor();
        ::kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

bool Process::read_more() {
    std::array<char, 16384> piece{};
    const ssize_t count =
        checked(read(output_.number(), piece.data(), piece.size()), "read", "a program's output");
    unread_.append(piece.data(), count);
    return count > 0;
}

Process::Line Process::read_line(std::optional<std::chrono::milliseconds> limit) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    std::size_t end = unread_.find('\n');
    while (end == std::string::npos) {
        if (limit) {
            const auto left =
                std::chrono::ceil<std::chrono::milliseconds>(start + *limit - Clock::now());
            pollfd waiting{output_.number(), POLLIN, 0};
            if (poll(&waiting, 1, std::max(0, static_cast<int>(left.count()))) == 0) {
                return {Line::State::kTimedOut, ""};
            }
        }
        const std::size_t searched = unread_.size();
        if (!read_more()) {
            return {Line::State::kEnded, ""};
        }
        end = unread_.find('\n', searched);
    }
    Line line{Line::State::kRead, unread_.substr(0, end)};
    unread_.erase(0, end + 1);
    return line;
}

std::string Process::read_all() {
    while (read_more()) {
    }
    return std::exchange(unread_, "");
}

ExitStatus Process::wait() {
    int status = 0;
    checked(waitpid(std::exchange(id_, 0), &status, 0), "wait for", "a program");
    return WIFSIGNALED(status) ? ExitStatus{0, WTERMSIG(status)}
                               : ExitStatus{WEXITSTATUS(status), 0};
}

ExitStatus Process::kill() {
    ::kill(id_, SIGKILL);
    return wait();
}

void replace_process(const std::vector<std::string>& command) {
    execv(command.front().c_str(), to_pointers(command).data());
    throw std::system_error(errno, std::generic_category(), "cannot start " + command.front());
}

}  // namespace kiln::pipeline::os
