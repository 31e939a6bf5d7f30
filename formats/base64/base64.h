#pragma once

#include <optional>
#include <string>

#include "formats/bytes/buffer.h"

namespace kiln::formats {

/// Returns the bytes as base64, on one line.
std::string encode_base64(Bytes bytes);

/// Decodes base64, and skips white space. Returns nothing if the text is not valid base64.
std::optional<Buffer> decode_base64(std::string_view text);

}  // namespace kiln::formats
