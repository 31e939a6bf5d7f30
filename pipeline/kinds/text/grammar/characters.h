// Texts as runs of code points.
#pragma once

#include <string>
#include <string_view>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {

/// Chinese, Japanese and Korean start here. Their characters change no neighbor, except by kerning.
inline constexpr char32_t kFirstCjk = 0x2e80;

/// Returns the code points of a UTF-8 text, in order.
inline std::u32string to_characters(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        characters += take_character(text);
    }
    return characters;
}

/// Returns the first `count` code points of a text, or all of a shorter one.
inline std::string_view first_characters(std::string_view text, std::size_t count) {
    std::string_view rest = text;
    for (; count > 0 && !rest.empty(); --count) {
        take_character(rest);
    }
    return text.substr(0, text.size() - rest.size());
}

}  // namespace kiln::pipeline
