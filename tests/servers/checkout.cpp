#include "tests/servers/checkout.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>

namespace kiln::testing {
namespace {

/// Keeps the tests away from the cache and the proxy of whoever runs them.
class OwnEnvironment : public ::testing::Environment {
    void SetUp() override {
        unsetenv("KILN_CACHE");
        unsetenv("KILN_CACHE_TOKEN");
        setenv("no_proxy", "*", 1);
    }
};

const auto* const kEnvironment = ::testing::AddGlobalTestEnvironment(new OwnEnvironment);

}  // namespace

Names small_game_sources() {
    Names paths;
    for (const auto& [name, content] : small_game()) {
        paths.insert("assets/" + name);
    }
    return paths;
}

const Files& small_game_packs() {
    static const Files kPacks = [] {
        const Project project("", small_game());
        project.kiln({"build"});
        return project.output();
    }();
    return kPacks;
}

Ran build_with(const Project& project, const Words& variables, const Words& options) {
    Words command{"/usr/bin/env"};
    command.insert(command.end(), variables.begin(), variables.end());
    command.insert(command.end(), {KILN_BIN "/kiln", "build", "--json"});
    command.insert(command.end(), options.begin(), options.end());
    return project.run(command);
}

void write_script(const Project& project, const std::string& name, const std::string& lines) {
    project.write(name, "#!/bin/sh\n" + lines + "\n");
    std::filesystem::permissions(project.path(name), std::filesystem::perms::owner_all);
}

std::size_t count_of(const std::string& part, const std::string& text) {
    std::size_t count = 0;
    for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

}  // namespace kiln::testing
