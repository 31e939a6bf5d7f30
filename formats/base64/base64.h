#pragma once

#include <optional>
#include <string>

#include "formats/bytes/buffer.h"

namespace kiln::formats {

std::string encode_base64(Bytes bytes);

/// White space is passed over. Nothing if the rest is not base64.
std::optional<Buffer> decode_base64(std::string_view text);

}  // namespace kiln::formats
