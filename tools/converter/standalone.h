// A converter as a command of its own: files in, one pack out, and no project.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "pipeline/job/converter.h"
#include "pipeline/names/project_paths.h"
#include "tools/cli/command_line.h"

namespace kiln::tools {

struct StandaloneCall {
    std::vector<std::string> files;
    std::string output;
    std::string settings_file;
    std::string platform = pipeline::kDefaultPlatform;

    /// The values by their keys in kiln.toml. A value is empty for an option that was not given.
    std::map<std::string, std::string> overrides;
};

void add_standalone_options(Command& command, const pipeline::ConverterSpec& spec,
                            StandaloneCall& call);

/// Returns the exit status. After an error the output is left as it was.
int convert_standalone(const pipeline::Converter& converter, const StandaloneCall& call);

}  // namespace kiln::tools
