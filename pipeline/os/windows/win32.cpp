#include "pipeline/os/windows/win32.h"

#include <algorithm>

#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/path_root.h"

namespace kiln::pipeline::os {
namespace {

constexpr std::wstring_view kLongPrefix = LR"(\\?\)";
constexpr std::wstring_view kLongSharePrefix = LR"(\\?\UNC\)";

/// The working folder completes "assets", its drive "/game", and another drive's own "D:assets".
std::string completed(const std::string& path) {
    const std::string_view root = root_of(path);
    if (root.size() == 3 || root == "//" || (!root.empty() && root == path && root != "/")) {
        return path;
    }
    const std::wstring start = to_utf16(root.empty() ? "." : root);
    std::string folder = from_native_path(text_from([&](wchar_t* text, DWORD size) {
        return GetFullPathNameW(start.c_str(), size, text, nullptr);
    }));
    return folder.append("/").append(path, root.size());
}

/// The causes that callers tell apart get the codes that they have on every system.
std::error_code code_of(DWORD error) {
    switch (error) {
        case ERROR_FILE_NOT_FOUND:
        case ERROR_PATH_NOT_FOUND: return make_error_code(std::errc::no_such_file_or_directory);
        case ERROR_ACCESS_DENIED: return make_error_code(std::errc::permission_denied);
        case ERROR_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
        default: return {static_cast<int>(error), std::system_category()};
    }
}

}  // namespace

std::wstring to_utf16(std::string_view text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    std::string narrow(text.size() * 3, '\0');
    narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                      narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                      nullptr));
    return narrow;
}

std::wstring with_backslashes(std::string_view path) {
    std::wstring wide = to_utf16(path);
    std::ranges::replace(wide, L'/', L'\\');
    return wide;
}

std::wstring native_path(const std::string& path) {
    if (path.empty()) {
        return {};
    }
    std::wstring whole = with_backslashes(normal_path(completed(with_slashes(path))));
    if (whole.ends_with(L'\\')) {
        whole.pop_back();
    }
    if (whole.starts_with(LR"(\\)")) {
        return whole.replace(0, 2, kLongSharePrefix);
    }
    // Without its backslash, a drive would be the device and not its top folder.
    whole.append(whole.ends_with(L':') ? 1 : 0, L'\\');
    return whole.insert(0, kLongPrefix);
}

std::string from_native_path(std::wstring_view path) {
    std::string own_form = with_slashes(to_utf8(path));
    if (own_form.ends_with('/')) {
        own_form.pop_back();
    }
    return own_form;
}

bool has_extension(std::string_view path, std::span<const char* const> extensions) {
    const std::string own_extension(extension_of(path));
    return std::ranges::any_of(extensions, [&](const char* extension) {
        return lstrcmpiA(own_extension.c_str(), extension) == 0;
    });
}

std::string variable_named(const wchar_t* name) {
    return to_utf8(text_from(
        [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(name, text, size); }));
}

void check(BOOL succeeded, const char* verb, const std::string& subject) {
    if (succeeded == FALSE) {
        const std::error_code cause = code_of(GetLastError());
        throw std::system_error(cause, std::string("cannot ") + verb + " " + subject);
    }
}

Descriptor checked(HANDLE handle, const char* verb, const std::string& subject) {
    Descriptor owner = own(handle);
    check(is_open(owner), verb, subject);
    return owner;
}

void Descriptor::close(int number) {
    const DWORD error = GetLastError();
    CloseHandle(LongToHandle(number));
    SetLastError(error);
}

HANDLE open_shared(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
    const auto open_with = [&, native = native_path(path)](DWORD more_flags) {
        return CreateFileW(native.c_str(), access,
                           FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                           disposition, flags | more_flags, nullptr);
    };
    HANDLE file = open_with(0);

    // The alias of a program from the Store, such as python.exe, opens only as itself.
    const bool is_alias = file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_CANT_ACCESS_FILE;
    return is_alias ? open_with(FILE_FLAG_OPEN_REPARSE_POINT) : file;
}

Descriptor open_to_inspect(const std::string& path, DWORD flags) {
    return own(
        open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS));
}

std::string final_path_of(const Descriptor& file) {
    return from_native_path(text_from([&](wchar_t* text, DWORD size) {
        return GetFinalPathNameByHandleW(handle_of(file), text, size, FILE_NAME_NORMALIZED);
    }));
}

}  // namespace kiln::pipeline::os
