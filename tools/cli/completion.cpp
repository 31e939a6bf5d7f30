#include "tools/cli/completion.h"

#include <fmt/core.h>

#include <algorithm>

namespace kiln::tools {
namespace {

bool takes_value(const CommandOutline& command, std::string_view word) {
    return std::ranges::any_of(command.options, [&](const OptionOutline& option) {
        return !option.is_positional && !option.value.empty() &&
               std::ranges::count(option.names, word) > 0;
    });
}

}  // namespace

std::string completions(const CommandOutline& program, std::span<const std::string_view> words,
                        std::string_view start) {
    const CommandOutline* command = &program;
    bool awaits_value = false;
    for (const std::string_view word : words) {
        const auto inner = std::ranges::find(command->commands, word, &CommandOutline::name);
        if (!awaits_value && inner != command->commands.end()) {
            command = &*inner;
        }
        awaits_value = !awaits_value && takes_value(*command, word);
    }

    std::string lines;
    const auto offer = [&](const std::string& name, const std::string& help) {
        if (!awaits_value && name.starts_with(start)) {
            lines += fmt::format("{}\t{}\n", name, help);
        }
    };
    for (const CommandOutline& inner : command->commands) {
        offer(inner.name, inner.summary);
    }
    if (start.starts_with('-')) {
        for (const OptionOutline& option : command->options) {
            for (const std::string& name : option.names) {
                offer(name, option.help);
            }
        }
    }
    return lines;
}

}  // namespace kiln::tools
