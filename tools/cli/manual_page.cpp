#include "tools/cli/manual_page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/names/unicode.h"

namespace kiln::tools {
namespace {

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
A fault in the assets or the machine.
.TP
.B 2
A wrong call or setting.
.SH SEE ALSO
{}The manual is in
.I share/doc/kiln
under the folder that Kiln is installed in.
)";

std::string escaped(std::string_view text) {
    std::string roff = text.starts_with('.') ? "\\&" : "";
    while (!text.empty()) {
        const auto character = static_cast<std::uint32_t>(pipeline::take_character(text));
        switch (character) {
            case '\\': roff += "\\e"; break;
            case '-': roff += "\\-"; break;
            case '\'': roff += "\\(aq"; break;
            case '|': roff += "|\\:"; break;  // A long list of choices may break here.
            case '`': roff += "\\(ga"; break;
            default:
                roff += character < 0x80 ? std::string{static_cast<char>(character)}
                                         : fmt::format("\\[u{:04X}]", character);
        }
    }
    return roff;
}

std::string spelling(const OptionOutline& option) {
    const std::string names = escaped(fmt::to_string(fmt::join(option.names, ", ")));
    const std::string_view more = option.is_repeated ? "..." : "";
    if (option.is_positional) {
        return fmt::format("\\fI{}\\fR{}", names, more);
    }
    return option.value.empty()
               ? fmt::format("\\fB{}\\fR", names)
               : fmt::format(R"(\fB{}\fR \fI{}\fR{})", names, escaped(option.value), more);
}

std::string synopsis(const std::string& call, const CommandOutline& command) {
    std::string line = fmt::format(R"(\fB{}\fR [\fIOPTION\fR]...)", escaped(call));
    for (OptionOutline option : command.options) {
        option.names.resize(1);
        if (option.is_required) {
            line += " " + spelling(option);
        } else if (option.is_positional) {
            line += " [" + spelling(option) + "]";
        }
    }
    return line + (command.commands.empty() ? "\n" : " \\fICOMMAND\\fR\n");
}

/// Leaves out those that the page has described already.
std::string option_list(const CommandOutline& command, const std::vector<OptionOutline>& known) {
    std::string list;
    for (const OptionOutline& option : command.options) {
        if (std::ranges::count(known, option.names, &OptionOutline::names) > 0) {
            continue;
        }
        list += fmt::format(".TP\n{}\n{}", spelling(option), escaped(option.help));
        if (!option.default_value.empty()) {
            list += fmt::format(" (default: {})", escaped(option.default_value));
        }
        list += ".\n";
    }
    return list;
}

std::string command_section(const CommandOutline& program, const CommandOutline& command) {
    const std::string call = program.name + " " + command.name;
    const std::string opening =
        fmt::format(".SS {}\n{}.\n", escaped(call), escaped(command.summary));
    if (!command.reference.empty()) {
        return opening + escaped(command.reference) + "\n";
    }
    return opening + ".PP\n" + synopsis(call, command) + option_list(command, program.options);
}

}  // namespace

std::string manual_page(const CommandOutline& program, std::string_view version) {
    std::string title = program.name;
    std::ranges::replace(title, ' ', '-');
    std::string page = fmt::format(".TH {} 1 \"\" \"Kiln {}\"\n.nh\n.ad l\n", title, version);
    page += fmt::format(".SH NAME\n{} \\- {}\n", escaped(title), escaped(program.summary));
    page += ".SH SYNOPSIS\n" + synopsis(program.name, program);
    page += ".SH OPTIONS\n" + option_list(program, {});
    if (!program.commands.empty()) {
        page += ".SH COMMANDS\nEach also takes \\fB\\-C\\fR and \\fB\\-\\-help\\fR.\n";
    }
    for (const CommandOutline& command : program.commands) {
        page += command_section(program, command);
    }
    const std::string_view others =
        title == "kiln" ? ".BR kiln\\-texture (1)\nand the other converters.\n" : ".BR kiln (1).\n";
    return page + fmt::format(kClosing, others);
}

}  // namespace kiln::tools
