#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::pipeline {

/// Reads a size, and returns nothing if the text is none. "1.5 MB" is 1,500,000 bytes, and "1.5
/// MiB" 1,572,864. A bare number is bytes.
std::optional<std::uint64_t> parse_size(std::string_view text);

/// Formats a size, as in "1.50 MB".
std::string size_text(std::uint64_t bytes);

}  // namespace kiln::pipeline
