#pragma once

#include <cstdint>
#include <string>

namespace kiln::bench {

/// Where a large project has the texture of this number.
std::string source_path(int number);

void write_texture(const std::string& path, unsigned seed, std::uint32_t side = 8);

/// Gives a project so many tiny textures, no two alike, in 500 folders.
void write_textures(const std::string& project, int count);

}  // namespace kiln::bench
