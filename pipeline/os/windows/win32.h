// Windows' own header, and what turns Kiln's paths and errors into its terms.
#pragma once

#include <windows.h>

#include <span>
#include <string>
#include <string_view>

#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

/// These convert between UTF-8 and UTF-16. What is invalid becomes U+FFFD.
std::wstring to_utf16(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// Returns a path in the form that has no limit on its length, and in which "aux.png" and "name."
/// are ordinary names: \\?\C:\game or \\?\UNC\server\art.
std::wstring native_path(const std::string& path);

/// Returns a path of Windows', in any form, as Kiln spells it.
std::string from_native_path(std::wstring_view path);

/// Returns a path with backslashes and no prefix, as other programs expect it.
std::wstring with_backslashes(std::string_view path);

/// Returns whether a path has one of these extensions, in any letter case. They have no dot.
bool has_extension(std::string_view path, std::span<const char* const> extensions);

/// Returns the text that a function of Windows writes. `fill` takes a buffer and its size, and
/// returns the text's length, or at least that size if the buffer is too small, or 0 if it fails.
template <class Fill>
std::wstring text_from(Fill fill) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD length = 0;
    while ((length = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size()) {
        text.resize(std::size_t{length} * 2);
    }
    text.resize(length);
    return text;
}

/// Returns the value of an environment variable, or an empty text.
std::string variable_named(const wchar_t* name);

/// Throws `std::system_error` for `GetLastError` unless a call succeeded: "cannot read x: ...".
void check(BOOL succeeded, const char* verb, const std::string& subject);

inline HANDLE handle_of(const Descriptor& owner) { return LongToHandle(owner.number()); }

/// Takes a handle that a call returned. It is not open if that call failed.
inline Descriptor own(HANDLE handle) {
    return Descriptor(handle != nullptr ? HandleToLong(handle) : -1);
}

inline bool is_open(const Descriptor& owner) { return owner.number() != -1; }

/// Takes a handle that a call returned, and throws as `check` does if that call failed.
Descriptor checked(HANDLE handle, const char* verb, const std::string& subject);

/// Calls `CreateFileW`, and leaves others free to read, write, rename and remove the file.
HANDLE open_shared(const std::string& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                   DWORD flags = 0);

/// Opens a file or a folder only to ask about it. It is not open if that fails.
Descriptor open_to_inspect(const std::string& path, DWORD flags = 0);

/// Returns the absolute path of what is open, without links and in its own letter case. It is empty
/// if the file system cannot tell.
std::string final_path_of(const Descriptor& file);

}  // namespace kiln::pipeline::os
