#include "pipeline/os/program.h"

#include "pipeline/os/windows/win32.h"
// These need the header above.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <array>
#include <sstream>

#include "pipeline/os/destination.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/system_file.h"
#include "pipeline/os/windows/console.h"

namespace kiln::pipeline::os {
namespace {

/// Returns the program that a path names, with or without its extension.
std::string program_at(const std::string& path) {
    for (const char* extension : {"com", "exe", "bat", "cmd"}) {
        const bool has_it = has_extension(path, std::array{extension});
        if (const std::string file = has_it ? path : path + "." + extension; find_stamp(file)) {
            return file;
        }
    }
    return "";
}

/// A service, such as a build server's, has a window station that no one sees.
bool has_desktop() {
    USEROBJECTFLAGS station{};
    GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station,
                              nullptr);
    return (station.dwFlags & WSF_VISIBLE) != 0;
}

}  // namespace

/// The manifest has made UTF-8 the code page of the arguments, and of every library's paths.
void set_up_program() {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    std::setvbuf(stderr, nullptr, _IONBF, 0);  // Windows buffers it if it is a pipe.
    set_up_console();
}

std::string program_file(std::string_view name) { return std::string(name) + ".exe"; }
std::string module_file(std::string_view name) { return std::string(name) + ".dll"; }

std::uint32_t own_process_id() { return GetCurrentProcessId(); }

std::string own_program() {
    static const std::string kPath = destination_of(from_native_path(text_from(
        [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); })));
    return kPath;
}

std::string beside_own_program(std::string_view name) {
    return std::string(folder_of(own_program())).append("/").append(name);
}

/// Unlike Windows, this never looks in the working folder, where a project's files lie.
std::string find_program(const std::string& name) {
    if (const std::string path = with_slashes(name); path.find('/') != std::string::npos) {
        return program_at(path);
    }
    std::istringstream folders(std::string(folder_of(own_program())) + ";" +
                               variable_named(L"PATH"));
    for (std::string folder; std::getline(folders, folder, ';');) {
        std::erase(folder, '"');
        if (std::string found =
                folder.empty() ? "" : program_at(normal_path(folder.append("/").append(name)));
            !found.empty()) {
            return found;
        }
    }
    return "";
}

std::string path_with_system_programs_first() { return "PATH=" + variable_named(L"PATH"); }

std::string real_path(const std::string& path) {
    check(is_open(open_to_inspect(path)), "find", path);
    return destination_of(path);
}

void* load_function(const std::string& module, const char* name) {
    HMODULE handle = LoadLibraryW(with_backslashes(module).c_str());
    check(handle != nullptr, "load", module);
    const FARPROC function = GetProcAddress(handle, name);
    check(function != nullptr, "use", module);
    return reinterpret_cast<void*>(function);
}

std::FILE* reserve_standard_output() {
    const int reserved = _dup(_fileno(stdout));
    if (reserved < 0 || _dup2(_fileno(stderr), _fileno(stdout)) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot use standard output");
    }
    return _fdopen(reserved, "wb");
}

void open_on_desktop(const std::string& path) {
    if (has_desktop()) {
        ShellExecuteW(nullptr, L"open", with_backslashes(path).c_str(), nullptr, nullptr,
                      SW_SHOWNORMAL);
    }
}

/// These are Fontconfig's names for the fonts of all users and of this one, and for its cache.
std::string_view fontconfig_settings() {
    return "<fontconfig><dir>WINDOWSFONTDIR</dir><dir>WINDOWSUSERFONTDIR</dir>"
           "<cachedir>LOCAL_APPDATA_FONTCONFIG_CACHE</cachedir></fontconfig>";
}

std::optional<int> terminal_width() {
    HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    DWORD mode = 0;
    if (!GetConsoleScreenBufferInfo(console, &screen) || !GetConsoleMode(console, &mode) ||
        !SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING)) {
        return std::nullopt;
    }
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}

}  // namespace kiln::pipeline::os
