#include "formats/fbx/fbx_reader.h"
#include "tests/fuzz/fuzz_scene.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    kiln::testing::fuzz_scene(
        [&] { return kiln::formats::read_fbx(std::as_bytes(std::span(data, size))); });
    return 0;
}
