// What the tests of the cache and of launchers do with a project.
#pragma once

#include "tests/project/project.h"

namespace kiln::testing {

/// The paths of `small_game()`, as a build lists them.
Names small_game_sources();

/// The output of `small_game()`, built with neither a cache nor a launcher.
const Files& small_game_packs();

/// Runs `kiln build --json` with these "NAME=value" in its environment.
Ran build_with(const Project& project, const Words& variables, const Words& options = {});

void write_script(const Project& project, const std::string& name, const std::string& lines);

std::size_t count_of(const std::string& part, const std::string& text);

}  // namespace kiln::testing
