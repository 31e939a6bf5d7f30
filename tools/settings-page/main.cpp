// For `./dev docs`. It is not installed.
#include "pipeline/kinds/registry.h"
#include "pipeline/os/file.h"
#include "pipeline/settings/settings_page.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

int rewrite(const std::string& file) {
    const std::string page(text_of(os::read_file(file)));
    os::write_file(file, bytes_of(with_current_tables(page, registered_converters())));
    return kSuccess;
}

void define(Command& command) {
    const auto file = std::make_shared<std::string>();
    command.required("FILE", *file, "The page");
    command.runs(rewrite, file);
}

}  // namespace
}  // namespace kiln::tools

int main(int argc, char** argv) {
    using namespace kiln::tools;
    return run_program({"settings-page", "Writes the tables of docs/settings.md", define}, argc,
                       argv);
}
