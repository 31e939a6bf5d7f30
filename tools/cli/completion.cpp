#include "tools/cli/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace kiln::tools {
namespace {

/// Returns null unless the word is an option that takes a value.
const OptionOutline* option_with_value(const CommandOutline& command, std::string_view word) {
    const auto found = std::ranges::find_if(command.options, [&](const OptionOutline& option) {
        return !option.is_positional && !option.value.empty() &&
               std::ranges::count(option.names, word) > 0;
    });
    return found != command.options.end() ? &*found : nullptr;
}

/// A value in capitals, such as FILE, only stands for one.
std::vector<std::string> choices_of(const OptionOutline& option) {
    std::vector<std::string> choices;
    std::istringstream stream(option.value);
    for (std::string choice; std::getline(stream, choice, '|') && std::isupper(choice[0]) == 0;) {
        choices.push_back(choice);
    }
    return choices;
}

}  // namespace

std::string completions(const CommandOutline& program, std::span<const std::string_view> words,
                        std::string_view start) {
    const CommandOutline* command = &program;
    const OptionOutline* awaiting = nullptr;
    for (const std::string_view word : words) {
        const auto inner = std::ranges::find(command->commands, word, &CommandOutline::name);
        if (awaiting == nullptr && inner != command->commands.end()) {
            command = &*inner;
        }
        awaiting = awaiting == nullptr ? option_with_value(*command, word) : nullptr;
    }

    std::string lines;
    const auto offer = [&](const std::string& name, const std::string& help) {
        lines += name.starts_with(start) ? fmt::format("{}\t{}\n", name, help) : "";
    };
    if (awaiting != nullptr) {
        std::ranges::for_each(choices_of(*awaiting), [&](const auto& it) { offer(it, ""); });
        return lines;
    }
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
