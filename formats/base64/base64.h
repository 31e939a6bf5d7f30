#pragma once

#include <optional>

#include "formats/bytes/buffer.h"

namespace kiln::formats {

/// White space is passed over. Nothing if the rest is not base64.
std::optional<Buffer> decode_base64(std::string_view text);

}  // namespace kiln::formats
