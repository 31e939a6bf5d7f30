#include "pipeline/kinds/text/evidence/trial.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace kiln::pipeline {
namespace {

/// With the space after it.
template <class Number = std::uint64_t>
Number take_number(std::string_view& rest) {
    Number number = 0;
    const char* end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
    rest.remove_prefix(std::min<std::size_t>(end - rest.data() + 1, rest.size()));
    return number;
}

}  // namespace

std::string to_text(const Trial& trial) {
    std::string text = fmt::format("{} ", trial.label.value);
    for (const Argument& it : trial.arguments) {
        text += fmt::format("{} {} {} {} {} {} {}", it.tag.value, static_cast<int>(it.type),
                            it.number, it.label.value, it.gender.value, it.text.size(), it.text);
    }
    return text;
}

Trial read_trial(std::string_view text) {
    Trial trial{LabelId(take_number(text))};
    while (!text.empty()) {
        Argument& argument = trial.arguments.emplace_back(TagId(take_number(text)), LabelId());
        argument.type = static_cast<TagType>(take_number(text));
        argument.number = take_number<std::int64_t>(text);
        argument.label = LabelId(take_number(text));
        argument.gender = GenderId(take_number(text));
        const std::size_t size = take_number(text);
        argument.text = text.substr(0, size);
        text.remove_prefix(argument.text.size());
    }
    return trial;
}

}  // namespace kiln::pipeline
