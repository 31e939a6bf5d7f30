#include "pipeline/kinds/text/merging/remarks.h"

#include <fmt/format.h>

#include "formats/bytes/lines.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

void add_remark(std::string& lines, std::string_view remark) {
    remark = trim(remark);
    const std::string whole_lines = fmt::format("\n{}\n", remark);
    if (has_ink(remark) && fmt::format("\n{}\n", lines).find(whole_lines) == std::string::npos) {
        formats::append_line(lines, remark);
    }
}

}  // namespace kiln::pipeline
