// Stands in for kiln-texture, and misbehaves as a source's name tells it to.
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "pipeline/core/os/file.h"
#include "pipeline/registry/registry.h"
#include "pipeline/texture/texture_converter.h"
#include "tools/converter/converter_main.h"

namespace kiln::pipeline {
namespace {

void misbehave(const std::string& path) {
    const auto is = [&](const char* word) { return path.find(word) != std::string::npos; };
    if (is("crashes")) {
        std::raise(SIGSEGV);
    } else if (is("quits")) {
        _exit(0);
    } else if (is("hangs")) {
        pause();
    } else if (is("chatters")) {
        std::puts(R"(0 {"a library": "prints this"})");
        std::fflush(stdout);
    } else if (is("is-saved") && os::find_stamp("next.tga")) {
        std::rename("next.tga", path.c_str());
    }
}

void convert(Conversion& conversion) {
    if (conversion.job().action == Action::kConvert) {
        misbehave(conversion.job().subject);
    }
    convert_texture(conversion);
}

}  // namespace
}  // namespace kiln::pipeline

int main(int argc, char** argv) {
    using namespace kiln::pipeline;
    return kiln::tools::converter_main({registered_converter("texture"), convert}, argc, argv);
}
