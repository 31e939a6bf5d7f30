#include "pipeline/os/windows/child.h"

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <thread>

#include "pipeline/os/windows/command_line.h"

namespace kiln::pipeline::os {
namespace {

/// Names ignore letter case. One may start with "=", as those of the drives' folders do.
std::wstring key_of(const std::wstring& variable) {
    std::wstring name = variable.substr(0, variable.find(L'=', 1));
    CharUpperBuffW(name.data(), static_cast<DWORD>(name.size()));
    return name;
}

std::wstring environment_block(const std::vector<std::string>& changes) {
    std::map<std::wstring, std::wstring> variables;
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> inherited(
        GetEnvironmentStringsW(), FreeEnvironmentStringsW);
    for (const wchar_t* entry = inherited.get(); *entry != L'\0'; entry += lstrlenW(entry) + 1) {
        variables[key_of(entry)] = entry;
    }
    for (const std::string& change : changes) {
        const std::wstring variable = to_utf16(change);
        variables[key_of(variable)] = variable;
    }
    std::wstring block;
    for (const auto& [key, variable] : variables) {
        if (variable.size() > key.size()) {
            block.append(variable).push_back(L'\0');
        }
    }
    return block + L'\0';
}

Descriptor inheritable_copy(HANDLE stream) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = nullptr;
    if (stream != nullptr && stream != INVALID_HANDLE_VALUE &&
        DuplicateHandle(self, stream, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS)) {
        return own(copy);
    }
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    return checked(
        CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                    &inheritable, OPEN_EXISTING, 0, nullptr),
        "open", "NUL");
}

/// Gives a child its three streams and no other handle, or it would keep another child's pipe open.
class Startup {
public:
    explicit Startup(const ChildRequest& request)
        : copies_{inheritable_copy(request.input), inheritable_copy(request.output),
                  inheritable_copy(request.errors)} {
        std::ranges::transform(copies_, streams_.begin(), handle_of);
        SIZE_T size = 0;
        InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
        list_.resize(size);
        info_.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(list_.data());
        check(InitializeProcThreadAttributeList(info_.lpAttributeList, 1, 0, &size) &&
                  UpdateProcThreadAttribute(
                      info_.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                      static_cast<void*>(streams_.data()), sizeof streams_, nullptr, nullptr),
              "start", request.command.front());
        info_.StartupInfo = {.cb = sizeof info_,
                             .dwFlags = STARTF_USESTDHANDLES,
                             .hStdInput = streams_[0],
                             .hStdOutput = streams_[1],
                             .hStdError = streams_[2]};
    }
    ~Startup() { DeleteProcThreadAttributeList(info_.lpAttributeList); }
    Startup(const Startup&) = delete;
    Startup& operator=(const Startup&) = delete;

    STARTUPINFOW* info() { return &info_.StartupInfo; }

private:
    std::array<Descriptor, 3> copies_;
    std::array<HANDLE, 3> streams_{};
    std::vector<std::byte> list_;
    STARTUPINFOEXW info_{};
};

/// The name lets the handler of Ctrl-C find a job, though another thread may be closing it.
std::wstring job_name(int child) { return L"kiln-job-" + std::to_wstring(child); }

/// A program that crashes must not wait for someone to close a dialog.
bool put_into_job(Child& child, bool is_successor) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
        (is_successor ? JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK : 0);
    child.job = own(CreateJobObjectW(nullptr, job_name(child.id).c_str()));
    return is_open(child.job) &&
           SetInformationJobObject(handle_of(child.job), JobObjectExtendedLimitInformation, &limits,
                                   sizeof limits) &&
           AssignProcessToJobObject(handle_of(child.job), handle_of(child.process));
}

}  // namespace

Child start_child(const ChildRequest& request) {
    const std::string& name = request.command.front();
    std::wstring line = to_utf16(join_command(request.command));
    std::wstring environment = environment_block(request.variables);
    Startup startup(request);

    // It is suspended until it is in the job. In a group of its own, it hears only what is passed
    // on.
    const DWORD flags = CREATE_SUSPENDED | CREATE_UNICODE_ENVIRONMENT |
                        EXTENDED_STARTUPINFO_PRESENT |
                        (request.is_successor ? 0 : CREATE_NEW_PROCESS_GROUP);
    PROCESS_INFORMATION started{};
    check(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, environment.data(),
                         nullptr, startup.info(), &started),
          "start", name);
    const Descriptor thread = own(started.hThread);
    Child child{static_cast<int>(started.dwProcessId), own(started.hProcess), Descriptor()};
    if (!put_into_job(child, request.is_successor)) {
        TerminateProcess(started.hProcess, 1);
        check(FALSE, "start", name);
    }
    ResumeThread(started.hThread);
    return child;
}

/// The code of an exception starts with the hexadecimal digit C.
ExitStatus wait_for(const Descriptor& process) {
    DWORD code = 0;
    WaitForSingleObject(handle_of(process), INFINITE);
    check(GetExitCodeProcess(handle_of(process), &code), "wait for", "a program");
    const bool is_exception = code >> 28 == 0xC;
    return is_exception ? ExitStatus{0, static_cast<int>(code)}
                        : ExitStatus{static_cast<int>(code), 0};
}

void ask_to_end(int id) {
    constexpr DWORD kGraceMilliseconds = 10'000;
    Descriptor job = own(OpenJobObjectW(JOB_OBJECT_TERMINATE, FALSE, job_name(id).c_str()));
    if (!is_open(job)) {
        return;
    }
    const bool is_sent = GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, id);
    std::thread([is_sent, job = std::move(job)] {
        Sleep(is_sent ? kGraceMilliseconds : 0);
        TerminateJobObject(handle_of(job), STATUS_CONTROL_C_EXIT);
    }).detach();
}

}  // namespace kiln::pipeline::os
