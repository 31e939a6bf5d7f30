#pragma once

#include <string>
#include <string_view>

namespace kiln::pipeline {

/// For the content or an attribute of XML or HTML. What neither can hold is spelt out.
std::string escape_markup(std::string_view text);

}  // namespace kiln::pipeline
