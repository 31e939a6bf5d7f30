#include "pipeline/driver/plan/identity.h"

#include <fmt/format.h>

#include <deque>

#include "pipeline/os/process.h"
#include "pipeline/os/program.h"

namespace kiln::pipeline {

LibraryVersions ask_library_versions(Converters converters) {
    std::deque<os::Process> programs;
    for (const ConverterSpec& converter : converters) {
        programs.emplace_back(
            std::vector<std::string>{os::beside_own_program(converter.program()), "--libraries"});
    }
    LibraryVersions versions;
    for (const ConverterSpec& converter : converters) {
        versions[&converter] = programs.front().read_all();
        if (const os::ExitStatus status = programs.front().wait(); !status.succeeded()) {
            throw std::runtime_error(fmt::format("{} does not run ({}); install Kiln again",
                                                 converter.program(), status.describe()));
        }
        programs.pop_front();
    }
    return versions;
}

std::string ask_library_versions_of(const std::string& program) {
    os::Process process({program, "--libraries"});
    std::string versions = process.read_all();
    process.wait();
    return versions;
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
