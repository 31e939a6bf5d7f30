#pragma once

#include <string>
#include <utility>

#include "formats/bytes/format_error.h"

namespace kiln::formats {

/// The scene may well be valid, but only Maya can evaluate it. The message gives the cause, and
/// what the artist can do about it.
class NeedsMaya : public FormatError {
public:
    explicit NeedsMaya(const std::string& message, std::string type = "")
        : FormatError(message), node_type(std::move(type)) {}

    std::string node_type;  ///< The type of the node that needs Maya, or empty.
};

}  // namespace kiln::formats
