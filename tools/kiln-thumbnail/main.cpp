#include <fmt/format.h>

#include "formats/bytes/format_error.h"
#include "formats/png/png.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/texture/image_file.h"
#include "pipeline/kinds/texture/mips.h"
#include "pipeline/os/file.h"
#include "pipeline/os/parallel.h"
#include "pipeline/os/program.h"
#include "tools/cli/command_line.h"
#include "tools/cli/output_file.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

struct Arguments {
    std::string file;
    std::string output;
    int size = 256;
    bool force = false;
};

int write_thumbnail(const Arguments& arguments) {
    if (!os::find_stamp(arguments.file)) {
        throw UsageError("there is no file " + arguments.file);
    }
    try {
        const formats::Image image = read_image(os::read_file(arguments.file), {.cuts_off = true});
        const Buffer thumbnail = formats::write_png(
            shrink_to_fit(image, arguments.size, {.threads = os::processor_count()}));
        write_marked_file({"-o", arguments.output, {arguments.file}}, thumbnail, arguments.force);
        return kSuccess;
    } catch (const formats::FormatError& error) {
        fmt::print(stderr, "{}: error: {}\n", arguments.file, error.what());
        return kAssetFault;
    }
}

void define(Command& command) {
    const auto arguments = std::make_shared<Arguments>();
    command.required("FILE", arguments->file, "Any image that a build reads");
    command.required("-o,--output FILE", arguments->output, "The PNG to write");
    command.option("-s,--size", arguments->size, 1, "The longest side (default: 256)");
    command.flag("--force", arguments->force, kForceHelp);
    command.runs(write_thumbnail, arguments);
}

}  // namespace
}  // namespace kiln::tools

int main(int argc, char** argv) {
    using namespace kiln::tools;
    return run_program({"kiln thumbnail", "Writes a small PNG of a source image", define}, argc,
                       argv);
}
