// Finds the shared libraries that a program would load, by the rules of ld.so(8). Every build needs
// them, and the dynamic linker itself takes 100 ms to list the 260 of OpenImageIO.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "pipeline/os/elf_file.h"

namespace kiln::pipeline::os {

struct Library {
    std::string name;  ///< As the file that needs it gives it.

    /// This is null if the library is not installed. It lasts as long as the finder.
    const ElfFile* file = nullptr;
};

/// It goes by this process's environment, and reads each file once. Its functions throw
/// `std::system_error` if the machine fails.
class LibraryFinder {
public:
    LibraryFinder();

    /// Returns all that a program loads, at any depth, if it goes on to load some modules. `files`
    /// are the program and then the modules. If a library has variants for newer processors, all
    /// are returned, so that the answer does not depend on the processor.
    std::vector<Library> find(std::span<const std::string> files);

private:
    struct Place {
        std::string path;
        bool is_variant = false;
    };
    using Folders = std::vector<std::string>;

    void read_system_index();
    const ElfFile* read(const std::string& path);
    const Folders& variant_folders(const std::string& folder);
    std::vector<Place> places_for(const std::string& name, const Folders& folders);
    std::vector<Library> search(const std::string& name, const Folders& folders);

    std::multimap<std::string, Place> system_index_;
    std::map<std::string, std::optional<ElfFile>> files_;
    std::map<std::string, Folders> variant_folders_;
};

}  // namespace kiln::pipeline::os
