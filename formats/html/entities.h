#pragma once

#include <string>
#include <string_view>

namespace kiln::formats {

/// Decodes HTML 4's named entities and numeric ones into UTF-8. Any other `&` stays as it is.
std::string decode_entities(std::string_view text);

}  // namespace kiln::formats
