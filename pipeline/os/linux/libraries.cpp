// Finds the shared libraries that a program would load, by the rules of ld.so(8). Every build needs
// them, and the dynamic linker itself takes 100 ms to list the 260 of OpenImageIO.
#include "pipeline/os/libraries.h"

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <filesystem>
#include <map>
#include <unordered_set>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/linux/elf_file.h"

namespace kiln::pipeline::os {
namespace {

using Names = std::vector<std::string>;

/// The layout of /etc/ld.so.cache. Names are offsets from the signature.
constexpr std::string_view kIndexSignature = "glibc-ld.so.cache1.1";
constexpr std::size_t kIndexHeaderSize = 48;

struct IndexEntry {
    std::uint32_t flags;
    std::uint32_t name;
    std::uint32_t path;
    std::uint32_t unused;
    std::uint64_t processor_features;
};

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string text_if_any(const std::string& path) {
    return std::string(text_of(read_file_if_any(path)));
}

Names split_at(std::string_view separators, std::string_view text) {
    Names parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        parts.emplace_back(text.substr(start, text.find_first_of(separators, start) - start));
        start += parts.back().size() + 1;
    }
    return parts;
}

Names preloaded_names() {
    Names names =
        split_at(" :\t\n", variable("LD_PRELOAD") + " " + text_if_any("/etc/ld.so.preload"));
    std::erase(names, "");
    return names;
}

/// Adds the folders of a search path, in which $ORIGIN is the folder of the file that has it.
void add_folders(std::string_view search_path, const ElfFile& owner, Names& folders) {
    for (std::string folder : split_at(":;", search_path)) {
        for (const std::string_view token : {"${ORIGIN}", "$ORIGIN"}) {
            if (const std::size_t at = folder.find(token); at != std::string::npos) {
                folder.replace(at, token.size(), std::filesystem::path(owner.path).parent_path());
            }
        }
        folders.push_back(folder.empty() ? "." : folder);
    }
}

/// A library that the system's index lacks may still lie beside the C library.
const Names& system_folders() {
    static const Names kFolders = [] {
        Dl_info library{};
        dladdr(dlsym(RTLD_DEFAULT, "gnu_get_libc_version"), &library);
        const std::filesystem::path path = library.dli_fname != nullptr ? library.dli_fname : "";
        return Names{path.parent_path(), "/lib", "/usr/lib"};
    }();
    return kFolders;
}

/// A file whose libraries are yet to be found.
struct Dependent {
    const ElfFile* file = nullptr;
    Names needed;

    /// The folders in the RPATH of this file, and of those through which it was loaded.
    Names rpath;

    Dependent(const ElfFile& loaded, const Names& inherited)
        : file(&loaded), needed(loaded.needed) {
        add_folders(loaded.runpath.empty() ? loaded.rpath : "", loaded, rpath);
        rpath.insert(rpath.end(), inherited.begin(), inherited.end());
    }

    Names search_folders(const ElfFile& program) const {
        Names folders = file->runpath.empty() ? rpath : Names();
        add_folders(variable("LD_LIBRARY_PATH"), program, folders);
        add_folders(file->runpath, *file, folders);
        return folders;
    }
};

std::string build_id_of(const ElfFile& file) {
    return file.build_id.empty() ? "" : file.build_id + "-" + std::to_string(file.size);
}

/// It reads each file once.
class LibraryFinder {
public:
    LibraryFinder();

    std::vector<Library> find(std::span<const std::string> files);

private:
    struct Place {
        std::string path;
        bool is_variant = false;
    };
    struct Found {
        Library library;
        const ElfFile* file = nullptr;
    };
    using Folders = std::vector<std::string>;

    void read_system_index();
    const ElfFile* read(const std::string& path);
    const Folders& variant_folders(const std::string& folder);
    std::vector<Place> places_for(const std::string& name, const Folders& folders);
    std::vector<Found> search(const std::string& name, const Folders& folders);

    std::multimap<std::string, Place> system_index_;
    std::map<std::string, std::optional<ElfFile>> files_;
    std::map<std::string, Folders> variant_folders_;
};

LibraryFinder::LibraryFinder() { read_system_index(); }

void LibraryFinder::read_system_index() {
    std::string index = text_if_any("/etc/ld.so.cache");
    index.erase(0, index.find(kIndexSignature));
    if (index.size() < kIndexHeaderSize) {
        return;
    }
    std::uint32_t count = 0;
    std::memcpy(&count, &index[kIndexSignature.size()], sizeof count);
    std::vector<IndexEntry> entries(
        std::min<std::size_t>(count, (index.size() - kIndexHeaderSize) / sizeof(IndexEntry)));
    std::memcpy(entries.data(), &index[kIndexHeaderSize], std::span(entries).size_bytes());
    for (const IndexEntry& it : entries) {
        if (std::max(it.name, it.path) < index.size()) {
            system_index_.emplace(&index[it.name],
                                  Place{&index[it.path], it.processor_features != 0});
        }
    }
}

const ElfFile* LibraryFinder::read(const std::string& path) {
    const auto [place, is_new] = files_.try_emplace(path);
    std::optional<ElfFile>& file = place->second;
    if (is_new) {
        file = read_elf_file(path);
    }
    return file ? &*file : nullptr;
}

const LibraryFinder::Folders& LibraryFinder::variant_folders(const std::string& folder) {
    const auto [place, is_new] = variant_folders_.try_emplace(folder);
    if (const std::string parent = folder + "/glibc-hwcaps/"; is_new && is_folder(parent)) {
        for (const FolderEntry& entry : list_folder(parent)) {
            place->second.push_back(parent + entry.name);
        }
    }
    return place->second;
}

std::vector<LibraryFinder::Place> LibraryFinder::places_for(const std::string& name,
                                                            const Folders& folders) {
    if (name.find('/') != std::string::npos) {
        return {{name}};
    }
    std::vector<Place> places;
    const std::string ending = "/" + name;
    const auto add_places_in = [&](const std::string& folder) {
        for (const std::string& variant : variant_folders(folder)) {
            places.push_back({variant + ending, true});
        }
        places.push_back({folder + ending});
    };
    std::ranges::for_each(folders, add_places_in);
    for (auto [entry, end] = system_index_.equal_range(name); entry != end; ++entry) {
        places.push_back(entry->second);
    }
    std::ranges::for_each(system_folders(), add_places_in);
    return places;
}

std::vector<LibraryFinder::Found> LibraryFinder::search(const std::string& name,
                                                        const Folders& folders) {
    std::vector<Found> found;
    for (const Place& place : places_for(name, folders)) {
        if (const ElfFile* file = read(place.path)) {
            found.push_back({{name, file->path, build_id_of(*file)}, file});
            if (!place.is_variant) {
                break;
            }
        }
    }
    return found.empty() ? std::vector<Found>{{{name}}} : found;
}

std::vector<Library> LibraryFinder::find(std::span<const std::string> files) {
    const ElfFile* program = read(files.front());
    if (program == nullptr) {
        return {};
    }
    std::vector<Library> libraries;
    std::unordered_set<std::string> loaded;
    // The linker goes breadth first, and does not look for a name that it has loaded.
    const auto load = [&](Dependent first) {
        for (std::deque<Dependent> queue{std::move(first)}; !queue.empty(); queue.pop_front()) {
            const Dependent& user = queue.front();
            const Folders folders = user.search_folders(*program);
            for (const std::string& name : user.needed) {
                if (!loaded.insert(name).second) {
                    continue;
                }
                for (const auto& [library, file] : search(name, folders)) {
                    libraries.push_back(library);
                    if (file != nullptr) {
                        loaded.insert(file->soname);
                        queue.emplace_back(*file, user.rpath);
                    }
                }
            }
        }
    };
    Dependent start(*program, {});
    const Names preloaded = preloaded_names();
    start.needed.insert(start.needed.begin(), preloaded.begin(), preloaded.end());
    load(start);
    for (const std::string& path : files.subspan(1)) {
        if (const ElfFile* module = read(path)) {
            load({*module, start.rpath});
        }
    }
    return libraries;
}

}  // namespace

std::vector<std::vector<Library>> find_libraries(std::span<const ProgramFiles> programs) {
    LibraryFinder finder;
    std::vector<std::vector<Library>> libraries;
    for (const ProgramFiles& files : programs) {
        libraries.push_back(finder.find(files));
    }
    return libraries;
}

}  // namespace kiln::pipeline::os
