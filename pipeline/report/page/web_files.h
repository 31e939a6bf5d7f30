#pragma once

#include <string_view>

namespace kiln::pipeline::page {

/// web/report.html, with its style and scripts in it.
std::string_view web_page();

}  // namespace kiln::pipeline::page
