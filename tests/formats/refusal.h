#pragma once

#include <string>

#include "formats/bytes/format_error.h"

namespace kiln::testing {

/// The message of the `FormatError` that `read` throws, or "accepted".
template <class Read>
std::string refusal(const Read& read) {
    try {
        read();
    } catch (const formats::FormatError& error) {
        return error.what();
    }
    return "accepted";
}

}  // namespace kiln::testing
