#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/os/file.h"
#include "pipeline/settings/settings_schema.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

int write_schema(const std::string& output) {
    if (output.empty()) {
        print_result(settings_schema(registered_converters()));
    } else if (output.ends_with(".json")) {
        os::write_file(output, bytes_of(settings_schema(registered_converters())));
    } else {
        throw UsageError("-o must end in .json, as in kiln.schema.json");
    }
    return kSuccess;
}

}  // namespace

void define_schema(Command command) {
    const auto output = std::make_shared<std::string>();
    command.option("-o,--output FILE", *output, "Write it to this .json file instead");
    command.runs(write_schema, output);
}

}  // namespace kiln::tools
