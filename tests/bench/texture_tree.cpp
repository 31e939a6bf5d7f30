#include "tests/bench/texture_tree.h"

#include <fmt/format.h>

#include "pipeline/os/file.h"
#include "tests/support/samples.h"

namespace kiln::bench {

std::string source_path(int number) {
    return fmt::format("assets/area{}/set{}/{}.tga", number % 20, number % 500, number);
}

void write_texture(const std::string& path, unsigned seed, std::uint32_t side) {
    pipeline::os::write_file(path, bytes_of(testing::tga(testing::noise(seed, side, side))));
}

void write_textures(const std::string& project, int count) {
    for (int number = 0; number < count; ++number) {
        write_texture(project + "/" + source_path(number), number);
    }
}

}  // namespace kiln::bench
