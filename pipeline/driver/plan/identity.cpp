#include "pipeline/driver/plan/identity.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/asset_name.h"
#include "pipeline/os/libraries.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

/// A version must not depend on where or when the library was installed. A patch may keep a
/// library's name and size, and hashing all of OpenImageIO's libraries would slow each build. So
/// the version is the build id, if there is one.
std::string version_of(const os::Library& library) {
    return library.build_id.empty() ? digest_of_file(library.path).hex() : library.build_id;
}

std::string describe_libraries(const std::vector<os::Library>& libraries) {
    std::string lines;
    for (const os::Library& library : libraries) {
        if (!library.path.empty()) {
            lines += fmt::format("{} {}\n", file_name(library.name), version_of(library));
        }
    }
    return lines;
}

void check_that_it_runs(const std::string& program) {
    os::Process process({program, "--version"});
    process.read_all();
    if (const os::ExitStatus status = process.wait(); !status.succeeded()) {
        throw std::runtime_error(fmt::format("{} does not run ({}); install Kiln again",
                                             file_name(program), status.describe()));
    }
}

}  // namespace

std::vector<std::string> files_of(const ConverterSpec& converter) {
    std::vector<std::string> files{os::beside_own_program(os::program_file(converter.program()))};
    for (const std::string_view module : converter.modules) {
        files.push_back(os::beside_own_program(os::module_file(module)));
    }
    return files;
}

LibraryVersions ask_library_versions(Converters converters) {
    std::vector<os::ProgramFiles> programs;
    std::ranges::transform(converters, std::back_inserter(programs), files_of);
    const std::vector<std::vector<os::Library>> found = os::find_libraries(programs);
    LibraryVersions versions;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        const std::vector<os::Library>& libraries = found[index];
        if (libraries.empty() || std::ranges::count(libraries, "", &os::Library::path) > 0) {
            check_that_it_runs(programs[index].front());
        }
        versions[&converters[index]] = describe_libraries(libraries);
    }
    return versions;
}

std::string library_versions_of(const std::vector<std::string>& files) {
    return describe_libraries(os::find_libraries({&files, 1}).front());
}

Identities identify(const LibraryVersions& versions, FileDigests& digests) {
    Identities identities;
    for (const auto& [converter, libraries] : versions) {
        Hasher hasher;
        hasher.add(libraries);
        for (const std::string& file : files_of(*converter)) {
            hasher.add(digests.of(file));
        }
        identities[converter] = hasher.finish();
    }
    return identities;
}

}  // namespace kiln::pipeline
