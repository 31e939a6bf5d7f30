#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

/// Escapes a text for the content or an attribute of XML or HTML. What neither can hold is spelled
/// out.
std::string escape_markup(std::string_view text);

}  // namespace kiln::pipeline
