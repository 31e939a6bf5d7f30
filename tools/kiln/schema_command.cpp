#include "formats/bytes/buffer.h"
#include "pipeline/diagnostics/usage_error.h"
#include "pipeline/kinds/registry.h"
#include "pipeline/settings/settings_schema.h"
#include "tools/cli/output_file.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

/// It also accepts an older Kiln's schema, and one that an editor has reformatted.
bool is_schema(Bytes file) {
    const std::string_view text = text_of(file);
    return text.find("json-schema.org/") != std::string_view::npos &&
           text.find(R"("title": "kiln.toml")") != std::string_view::npos;
}

int write_schema(const std::string& output) {
    if (output.empty()) {
        print_result(settings_schema(registered_converters()));
    } else if (output.ends_with(".json")) {
        OutputFile({"-o", output}, {"a schema of kiln.toml", is_schema})
            .write(bytes_of(settings_schema(registered_converters())));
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
