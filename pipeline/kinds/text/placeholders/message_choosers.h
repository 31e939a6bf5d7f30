#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "pipeline/kinds/text/placeholders/message_format.h"

namespace kiln::pipeline {

/// A value that picks among a message's wordings, with all that its choices ask of it.
struct MessageChooser {
    std::string name;  ///< Canonical.
    MessageChoice::Kind kind{};
    int offset = 0;
    std::set<std::int32_t> exact_numbers;
    std::set<std::string> cases;  ///< The cases of a select, except "other".
};

/// Returns a message's choosers, the outermost first. Throws `std::invalid_argument`, with the
/// cause and the fix, if Kiln's forms cannot say what the message does.
std::vector<MessageChooser> find_choosers(const MessageParts& parts, bool is_arb);

/// Returns the number of a selector such as "=0", or nothing for any other.
std::optional<std::int32_t> exact_number_of(std::string_view selector);

}  // namespace kiln::pipeline
