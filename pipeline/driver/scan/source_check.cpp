#include "pipeline/driver/scan/source_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <ranges>

#include "pipeline/names/project_paths.h"
#include "pipeline/names/unicode.h"
#include "pipeline/os/path.h"

namespace kiln::pipeline {
namespace {

/// The files of one extension.
struct AlikeFiles {
    std::vector<std::string_view> unused;

    /// The canonical folders, each with its slash, that hold a needed one. A pattern that is to
    /// ignore the unused files must keep clear of those.
    std::set<std::string, std::less<>> holding;
    std::set<std::string, std::less<>> holding_at_any_depth;
};

using FilesByExtension = std::map<std::string, AlikeFiles>;

std::string inner_path(std::string_view path) {
    return canonical(path.substr(kAssetsPrefix.size()));
}

/// Returns the folders above a path, each with its slash, from "" down to its own.
std::vector<std::string_view> folders_above(std::string_view inner) {
    std::vector<std::string_view> folders{""};
    for (std::size_t slash = inner.find('/'); slash != std::string_view::npos;
         slash = inner.find('/', slash + 1)) {
        folders.push_back(inner.substr(0, slash + 1));
    }
    return folders;
}

/// The path may be a folder's, since a pattern ignores a folder of its name too.
void note_needed(std::string_view path, FilesByExtension& by_extension) {
    const auto files = by_extension.find(canonical(extension_of(path)));
    if (files == by_extension.end()) {
        return;
    }
    const std::string inner = inner_path(path);
    const std::vector<std::string_view> folders = folders_above(inner);
    if (files->second.holding.emplace(folders.back()).second) {
        for (const std::string_view folder : folders) {
            files->second.holding_at_any_depth.emplace(folder);
        }
    }
}

void note_needed_with_its_folders(std::string_view path, std::string_view last_folder,
                                  FilesByExtension& by_extension) {
    for (; path != last_folder && path.starts_with(kAssetsPrefix); path = folder_of(path)) {
        note_needed(path, by_extension);
    }
}

/// Returns a glob that matches this text, and can stand in a TOML string. A character that cannot
/// be written there becomes `?`.
std::string as_glob(std::string_view text) {
    constexpr std::string_view kUnspellable = "{}\"\\\x7f";
    std::string glob;
    for (const char letter : text) {
        if (letter == '*' || letter == '?' || letter == '[') {
            glob += fmt::format("[{}]", letter);
        } else {
            const bool is_control = static_cast<unsigned char>(letter) < ' ';
            glob +=
                is_control || kUnspellable.find(letter) != std::string_view::npos ? '?' : letter;
        }
    }
    return glob;
}

/// Returns the widest pattern that ignores an unused file, and no needed one.
std::string pattern_for(std::string_view path, const AlikeFiles& files) {
    const std::string inner = inner_path(path);
    const std::string_view extension = extension_of(inner);
    const std::string names =
        extension.empty() ? as_glob(file_name(inner)) : "*." + as_glob(extension);
    const std::vector<std::string_view> folders = folders_above(inner);
    for (const std::string_view folder : folders) {
        if (!files.holding_at_any_depth.contains(folder)) {
            return as_glob(folder) + "**/" + names;
        }
    }
    return files.holding.contains(folders.back()) ? as_glob(inner)
                                                  : as_glob(folders.back()) + names;
}

Diagnostic unused_files(const std::string& extension, const AlikeFiles& files,
                        const Settings& settings) {
    constexpr std::size_t kMostPatterns = 20;
    std::set<std::string> patterns;
    for (const std::string_view path : files.unused) {
        patterns.insert('"' + pattern_for(path, files) + '"');
    }
    const std::string type =
        extension.empty() ? "files without an extension" : "." + extension + " files";
    const std::string fact =
        files.unused.size() == 1
            ? "nothing uses this file, so it is not in the packs; move it"
            : fmt::format(
                  "nothing uses {} {}, such as this one, so they are not in the packs; move them",
                  files.unused.size(), type);
    const std::string list =
        fmt::to_string(fmt::join(patterns | std::views::take(kMostPatterns), ", "));
    const std::string rest =
        patterns.size() > kMostPatterns
            ? fmt::format("; the next build gives more of the {} patterns", patterns.size())
            : "";
    const std::string fix = settings.ignore.empty()
                                ? fmt::format("put ignore = [{}] at the top of kiln.toml", list)
                                : fmt::format("add {} to ignore in kiln.toml", list);
    return {Code::kFileUnused, fmt::format("{}, or {}{}", fact, fix, rest),
            std::string(files.unused.front())};
}

}  // namespace

std::vector<Diagnostic> check_sources(std::span<const Source> sources, const SideFiles& side_files,
                                      const Settings& settings, const Target& target) {
    const auto is_unused = [&](const Source& it) {
        return it.converter == nullptr && it.failure.empty() && !side_files.contains(it.path);
    };
    std::vector<Diagnostic> faults;
    FilesByExtension by_extension;
    for (const Source& source : sources) {
        if (!source.failure.empty()) {
            faults.push_back({Code::kFileUnreadable, source.failure, source.path});
        } else if (target.variant.empty() && is_unused(source)) {
            by_extension[canonical(extension_of(source.path))].unused.push_back(source.path);
        }
    }
    if (by_extension.empty()) {
        return faults;
    }
    std::string_view last_folder;
    for (const Source& source : sources) {
        if (!is_unused(source)) {
            note_needed_with_its_folders(source.path, last_folder, by_extension);
            last_folder = folder_of(source.path);
        }
    }
    for (const auto& [extension, files] : by_extension) {
        faults.push_back(unused_files(extension, files, settings));
    }
    return faults;
}

}  // namespace kiln::pipeline
