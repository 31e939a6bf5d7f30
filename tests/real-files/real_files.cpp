#include "tests/real-files/real_files.h"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "pipeline/os/file.h"
#include "pipeline/os/process.h"

namespace kiln::testing {
namespace {

std::string lower_case_extension(const Path& path) {
    std::string extension = path.extension();
    for (char& letter : extension) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return extension;
}

}  // namespace

Path real_file(const std::string& name) {
    if (!std::filesystem::exists(KILN_REAL_FILES)) {
        throw std::runtime_error("there is no " KILN_REAL_FILES "; `./dev test` downloads it");
    }
    return Path(KILN_REAL_FILES) / name;
}

std::vector<Path> real_files(const std::string& folder, const std::set<std::string>& extensions) {
    std::vector<Path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(real_file(folder))) {
        if (!entry.is_symlink() && extensions.contains(lower_case_extension(entry.path()))) {
            paths.push_back(entry.path());
        }
    }
    if (paths.empty()) {
        throw std::runtime_error(folder + " has no file that ends with " + *extensions.begin());
    }
    std::ranges::sort(paths);
    return paths;
}

Buffer content_of(const Path& path) { return pipeline::os::read_file(path); }

std::string reference_text(const std::string& reader, const Path& path) {
    pipeline::os::Process python({"/usr/bin/python3", "-I", "-S", KILN_REFERENCE, reader, path});
    std::string text = python.read_all();
    if (!python.wait().succeeded()) {
        throw std::runtime_error("reference.py cannot read " + path.string());
    }
    return text;
}

std::vector<std::int64_t> reference_numbers(const std::string& reader, const Path& path) {
    std::istringstream text(reference_text(reader, path));
    return {std::istream_iterator<std::int64_t>(text), {}};
}

}  // namespace kiln::testing
