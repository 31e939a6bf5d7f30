// What a program's --help shows, as plain data for its manual page and for completion.
#pragma once

#include <string>
#include <vector>

namespace kiln::tools {

struct OptionOutline {
    std::vector<std::string> names;  ///< With their dashes.
    std::string value;               ///< Such as "DIR". Empty for a flag.
    std::string help;
    std::string default_value;
    bool is_positional = false;
    bool is_required = false;
    bool is_repeated = false;
};

struct CommandOutline {
    std::string name;
    std::string summary;
    std::string reference;  ///< If another page describes it: a sentence that says which.
    std::vector<OptionOutline> options;
    std::vector<CommandOutline> commands;
};

}  // namespace kiln::tools
