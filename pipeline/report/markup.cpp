#include "pipeline/report/markup.h"

#include <fmt/format.h>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

std::string escape_markup(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const char32_t character = take_character(text);
        if (std::u32string_view(U"<>&\"'\n\t").find(character) != std::u32string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(character));
        } else if (character < ' ' || character == 0xfffe || character == 0xffff) {
            escaped += fmt::format("\\x{:02x}", static_cast<int>(character));
        } else {
            append_character(escaped, character);
        }
    }
    return escaped;
}

}  // namespace kiln::pipeline
