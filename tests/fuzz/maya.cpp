#include "formats/maya/maya_reader.h"
#include "tests/fuzz/fuzz_scene.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace kiln;
    // A zero byte parts the scene from the one that all its references mean.
    const std::string_view input = text_of(std::as_bytes(std::span(data, size)));
    const std::string scene = std::string(input.substr(0, input.find('\0'))) + "\n// End\n";
    const std::string referenced = std::string(input.substr(input.find('\0') + 1)) + "\n// End\n";
    const auto find = [&](const std::string&, const std::string&) {
        return formats::MayaFile{"b.ma", bytes_of(referenced)};
    };
    testing::fuzz_scene([&] { return formats::read_maya({"a.ma", bytes_of(scene)}, find); });
    return 0;
}
