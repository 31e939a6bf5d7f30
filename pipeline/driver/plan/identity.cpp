#include "pipeline/driver/plan/identity.h"

#include <fmt/format.h>

#include <algorithm>

#include "pipeline/names/asset_name.h"
#include "pipeline/os/libraries.h"
#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {
namespace {

/// It is the same wherever and whenever the library was installed. A patch may keep a library's
/// name and size, and hashing all of OpenImageIO's would slow each build, so the build id stands
/// in.
std::string version_of(const os::ElfFile& file) {
    return file.build_id.empty() ? digest_of_file(file.path).hex()
                                 : fmt::format("{}-{}", file.build_id, file.size);
}

std::string describe_libraries(const std::vector<os::Library>& libraries) {
    std::string lines;
    for (const auto& [name, file] : libraries) {
        if (file != nullptr) {
            lines += fmt::format("{} {}\n", file_name(name), version_of(*file));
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

LibraryVersions ask_library_versions(Converters converters) {
    os::LibraryFinder finder;
    LibraryVersions versions;
    for (const ConverterSpec& converter : converters) {
        std::vector<std::string> files{os::beside_own_program(converter.program())};
        std::ranges::transform(converter.modules, std::back_inserter(files),
                               os::beside_own_program);
        const std::vector<os::Library> libraries = finder.find(files);
        if (libraries.empty() || std::ranges::count(libraries, nullptr, &os::Library::file) > 0) {
            check_that_it_runs(files.front());
        }
        versions[&converter] = describe_libraries(libraries);
    }
    return versions;
}

std::string library_versions_of(std::span<const std::string> files) {
    os::LibraryFinder finder;
    return describe_libraries(finder.find(files));
}

Identities identify(const LibraryVersions& versions, FileDigests& digests) {
    Identities identities;
    for (const auto& [converter, libraries] : versions) {
        Hasher hasher;
        hasher.add(libraries).add(digests.of(os::beside_own_program(converter->program())));
        for (const std::string_view module : converter->modules) {
            hasher.add(digests.of(os::beside_own_program(module)));
        }
        identities[converter] = hasher.finish();
    }
    return identities;
}

}  // namespace kiln::pipeline
