// On Windows a file that another program has open may refuse to be opened, replaced or removed. A
// virus scanner holds each new file for a moment, and a game holds what it has mapped for hours.
#include "pipeline/os/system_file.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <thread>

#include "pipeline/os/destination.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/path.h"
#include "pipeline/os/windows/win32.h"

namespace kiln::pipeline::os {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatienceToRead = 1s;
constexpr auto kPatienceToReplace = 5s;

enum class Attempt { kDone, kHeld, kFailed };

/// Repeats an attempt while another program is in its way. The last error stays that of the
/// attempt.
template <class Try>
Attempt patiently(std::chrono::seconds patience, Try attempt) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    Attempt outcome = attempt();
    while (outcome == Attempt::kHeld && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(20ms);
        outcome = attempt();
    }
    return outcome;
}

DWORD at_most_one_call(std::size_t size) {
    return static_cast<DWORD>(std::min<std::size_t>(size, 1 << 30));
}

OVERLAPPED at_offset(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

std::size_t read_bytes(const Descriptor& file, OVERLAPPED* place, std::span<std::byte> room,
                       const std::string& path) {
    DWORD count = 0;
    check(ReadFile(handle_of(file), room.data(), at_most_one_call(room.size()), &count, place) ||
              GetLastError() == ERROR_HANDLE_EOF,
          "read", path);
    return count;
}

std::size_t write_bytes(const Descriptor& file, OVERLAPPED* place, Bytes bytes,
                        const std::string& path) {
    DWORD count = 0;
    check(WriteFile(handle_of(file), bytes.data(), at_most_one_call(bytes.size()), &count, place),
          "write", path);
    return count;
}

/// Since Windows 10, NTFS replaces a file that is open in one step, as Linux does.
bool replace_open_file(const Descriptor& file, const std::wstring& target) {
    constexpr DWORD kReplaceAsPosixDoes = 3;
    constexpr auto kRenameWithFlags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    FILE_RENAME_INFO header{};
    std::memcpy(&header, &kReplaceAsPosixDoes, sizeof kReplaceAsPosixDoes);
    header.FileNameLength = static_cast<DWORD>(target.size() * sizeof(wchar_t));
    Buffer request(sizeof header + header.FileNameLength, std::byte{0});
    std::memcpy(request.data(), &header, sizeof header);
    std::memcpy(&request[offsetof(FILE_RENAME_INFO, FileName)], target.data(),
                header.FileNameLength);

    return SetFileInformationByHandle(handle_of(file), kRenameWithFlags, request.data(),
                                      at_most_one_call(request.size()));
}

/// Shares and other file systems only let an open file be renamed. For a moment the path then leads
/// nowhere, which a game takes for no news. A later build removes what cannot go now.
bool replace_by_moving_aside(const std::wstring& source, const std::string& path, DWORD flags) {
    const std::wstring target = native_path(path);
    const std::wstring aside = native_path(unfinished_path(folder_of(absolute_path(path))));
    if (!MoveFileExW(target.c_str(), aside.c_str(), 0)) {
        return false;
    }
    if (!MoveFileExW(source.c_str(), target.c_str(), flags)) {
        MoveFileExW(aside.c_str(), target.c_str(), 0);
        return false;
    }
    DeleteFileW(aside.c_str());
    return true;
}

/// "Access denied" may also mean that a file is in use, or is removed but still open.
bool may_be_held() {
    return GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_ACCESS_DENIED;
}

void refuse_protected_target(const std::string& path) {
    const DWORD attributes = GetFileAttributesW(native_path(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return;
    }
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        throw std::system_error(std::make_error_code(std::errc::is_a_directory),
                                "cannot write " + path);
    }
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0) {
        throw std::system_error(std::make_error_code(std::errc::permission_denied),
                                path + " is read-only; check it out, or clear that attribute");
    }
}

Attempt try_to_move(const std::string& place, const std::string& path, Durability durability) {
    const bool is_durable = durability == Durability::kOnDisk;
    const DWORD flags = is_durable ? MOVEFILE_WRITE_THROUGH : 0;
    const std::wstring source = native_path(place);
    const std::wstring target = native_path(path);
    if (MoveFileExW(source.c_str(), target.c_str(), flags | MOVEFILE_REPLACE_EXISTING)) {
        return Attempt::kDone;
    }
    if (!may_be_held()) {
        return Attempt::kFailed;
    }
    refuse_protected_target(path);

    // While this is open, no one can come to hold the new file against its move.
    const Descriptor file =
        own(open_shared(place, DELETE, OPEN_EXISTING, is_durable ? FILE_FLAG_WRITE_THROUGH : 0));
    if (!is_open(file)) {
        return Attempt::kHeld;
    }
    if (replace_open_file(file, target)) {
        return Attempt::kDone;
    }
    return replace_by_moving_aside(source, path, flags) ? Attempt::kDone : Attempt::kHeld;
}

/// Returns a folder for `MemoryFile`, without the copies that killed converters left a day ago.
std::string swept_folder_of_copies() {
    constexpr std::int64_t kDay = std::chrono::nanoseconds(24h).count();
    const std::string folder = temporary_files_folder() + "/kiln-copies";
    make_folders(folder);
    for (const FolderEntry& entry : list_folder(folder)) {
        const std::string path = folder + "/" + entry.name;
        const std::optional<Stamp> stamp = find_stamp(path);
        if (is_unfinished_file(entry.name) && stamp && stamp->modified_ns < now_ns() - kDay) {
            remove_all(path);
        }
    }
    return folder;
}

const std::string& folder_of_copies() {
    static const std::string kFolder = swept_folder_of_copies();
    return kFolder;
}

}  // namespace

bool is_about_a_missing_file(const std::error_code& error) {
    return error == std::errc::no_such_file_or_directory;
}

/// Sharing the file for writing is what lets a workbook be read while Excel has it open.
Descriptor open_to_read(const std::string& path) {
    HANDLE file = nullptr;
    patiently(kPatienceToRead, [&] {
        file = open_shared(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
        return file == INVALID_HANDLE_VALUE && may_be_held() ? Attempt::kHeld : Attempt::kDone;
    });
    return checked(file, "read", path);
}

std::size_t read_next(const Descriptor& file, std::span<std::byte> room, const std::string& path) {
    return read_bytes(file, nullptr, room, path);
}

std::size_t read_at(const Descriptor& file, std::uint64_t offset, std::span<std::byte> room,
                    const std::string& path) {
    OVERLAPPED place = at_offset(offset);
    return read_bytes(file, &place, room, path);
}

Descriptor create_file(const std::string& place, const std::string& path) {
    return checked(open_shared(place, GENERIC_WRITE, CREATE_NEW), "write", path);
}

Descriptor open_unless_ordinary(const std::string& path) {
    if (const std::optional<int> stream = descriptor_named_by(path)) {
        HANDLE self = GetCurrentProcess();
        HANDLE copy = nullptr;
        DuplicateHandle(self, LongToHandle(*stream), self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
        return checked(copy, "write", path);
    }
    if (!belongs_to_the_kernel(path)) {
        return Descriptor();
    }
    const std::wstring device = is_null_device(path) ? L"NUL" : with_backslashes(path);
    return checked(CreateFileW(device.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                               nullptr, OPEN_EXISTING, 0, nullptr),
                   "write", path);
}

std::size_t write_next(const Descriptor& file, Bytes bytes, const std::string& path) {
    return write_bytes(file, nullptr, bytes, path);
}

std::size_t write_at(const Descriptor& file, std::uint64_t offset, Bytes bytes,
                     const std::string& path) {
    OVERLAPPED place = at_offset(offset);
    return write_bytes(file, &place, bytes, path);
}

void move_into_place(Descriptor file, const std::string& place, const std::string& path,
                     Durability durability) {
    check(durability == Durability::kCached || FlushFileBuffers(handle_of(file)), "write", path);
    check(CloseHandle(LongToHandle(file.release())), "write", path);
    const Attempt outcome =
        patiently(kPatienceToReplace, [&] { return try_to_move(place, path, durability); });
    if (outcome == Attempt::kHeld) {
        throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy),
                                "cannot replace " + path + "; close the program that has it open");
    }
    check(outcome == Attempt::kDone, "write", path);
}

std::uint64_t largest_file_size() { return UINT64_MAX; }

/// Windows keeps a temporary file in memory while there is room. The system's own way of removing
/// it on closing would keep out every reader that does not share its removal.
MemoryFile::MemoryFile(Bytes bytes) : path_(unfinished_path(folder_of_copies())) {
    const Descriptor file = checked(
        open_shared(path_, GENERIC_WRITE, CREATE_NEW, FILE_ATTRIBUTE_TEMPORARY), "write", path_);
    try {
        while (!bytes.empty()) {
            bytes = bytes.subspan(write_next(file, bytes, path_));
        }
    } catch (const std::system_error&) {
        remove_all(path_);
        throw;
    }
}

MemoryFile::~MemoryFile() { remove_all(path_); }

}  // namespace kiln::pipeline::os
