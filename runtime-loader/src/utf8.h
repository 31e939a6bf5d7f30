#pragma once

#include <cstddef>
#include <string_view>

namespace kiln {

inline bool continues_a_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xc0) == 0x80;
}

/// Removes the first character from a text that is not empty. Bad bytes give U+FFFD.
inline char32_t take_utf8(std::string_view& text) {
    constexpr char32_t kReplacement = 0xfffd;
    const auto lead = static_cast<unsigned char>(text.front());
    text.remove_prefix(1);
    if (lead < 0xc0 || lead >= 0xf8) {
        return lead < 0x80 ? lead : kReplacement;
    }
    const int followers = 1 + (lead >= 0xe0 ? 1 : 0) + (lead >= 0xf0 ? 1 : 0);
    char32_t character = lead & (0x3fU >> followers);
    for (int count = 0; count < followers; ++count) {
        if (text.empty() || !continues_a_character(text.front())) {
            return kReplacement;
        }
        character = character << 6 | (static_cast<unsigned char>(text.front()) & 0x3fU);
        text.remove_prefix(1);
    }
    return character;
}

}  // namespace kiln
