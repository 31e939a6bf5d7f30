// Folders. Each function throws `std::system_error`, unless it says otherwise. On every system a
// path is UTF-8 and has slashes, as in "C:/game/assets" and "//server/art".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/os/descriptor.h"

namespace kiln::pipeline::os {

struct FolderEntry {
    std::string name;
    bool is_folder = false;  ///< After following a link.
    bool is_link = false;
};

/// Opens a folder, so that its files can be found by their names alone.
Descriptor open_folder(const std::string& path);

/// Returns a folder's entries, sorted by name.
std::vector<FolderEntry> list_folder(const std::string& path);

/// These return what is at a path. They never throw.
bool is_folder(const std::string& path);
bool is_link(const std::string& path);

/// Works as `list_folder` does, but returns no entries if there is no such folder.
inline std::vector<FolderEntry> list_folder_if_any(const std::string& path) {
    return is_folder(path) ? list_folder(path) : std::vector<FolderEntry>();
}

/// Returns whether a file system that ignores letter case finds something at `path` whose own name
/// is spelled otherwise.
bool has_other_spelling(const std::string& path);

/// Returns whether the linked folder at `path` is one of the folders on the way down to it.
bool links_to_its_parent(const std::string& path);

/// Makes a folder, and any above it that are missing.
void make_folders(const std::string& path);

/// Writes a folder's entries to the disk, so that they outlast a loss of power.
void sync_folder(const std::string& path);

/// Makes a folder whose name starts with `prefix` and that no one else has.
std::string make_unique_folder(const std::string& prefix);

/// Removes a file, or a folder with all that it holds, as far as it can. Never throws.
void remove_all(const std::string& path);

/// Returns the folder of the system's temporary files.
std::string temporary_files_folder();

/// A new folder among the system's temporary files, which goes with this object.
class TemporaryFolder {
public:
    TemporaryFolder() : path_(make_unique_folder(temporary_files_folder() + "/kiln-")) {}
    ~TemporaryFolder() { remove_all(path_); }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

/// Removes a folder if it is empty. Never throws.
void remove_if_empty(const std::string& path);

/// These return and change the process's working directory.
std::string working_folder();
void change_folder(const std::string& path);

/// Resolves `.` and `..` in the text of a path, without looking at the disk.
std::string normal_path(const std::string& path);

/// Returns whether a path starts at a root, a drive or a share.
bool is_absolute(std::string_view path);

/// Returns a path from the working directory as a normal and absolute one. It follows no link.
std::string absolute_path(const std::string& path);

/// Returns a path as a user or another program gave it, with slashes for the system's separators.
std::string with_slashes(std::string path);

/// Returns the relative path from a folder to `path`. Links are followed where they lead to
/// something. A path on another drive is returned as an absolute one.
std::string relative_path(const std::string& path, const std::string& folder);

/// Returns what a link points to, or an empty text if the path is no link.
std::string link_target(const std::string& path);

}  // namespace kiln::pipeline::os
