#include "formats/html/entities.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include <array>
#include <charconv>

namespace kiln::formats {
namespace {

constexpr std::size_t kLongestEntity = 12;

/// The character for what stands between `&` and `;`, or 0.
int look_up(std::string_view name) {
    if (!name.starts_with('#')) {
        const std::string terminated(name);
        const htmlEntityDesc* entity =
            htmlEntityLookup(reinterpret_cast<const xmlChar*>(terminated.c_str()));
        return entity != nullptr ? static_cast<int>(entity->value) : 0;
    }
    const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
    name.remove_prefix(hexadecimal ? 2 : 1);
    int code = 0;
    const char* end = name.data() + name.size();
    const bool is_number =
        std::from_chars(name.data(), end, code, hexadecimal ? 16 : 10).ptr == end;
    return is_number && xmlIsChar(static_cast<unsigned int>(code)) != 0 ? code : 0;
}

}  // namespace

std::string decode_entities(std::string_view text) {
    std::string decoded;
    for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&')) {
        decoded += text.substr(0, at);
        text.remove_prefix(at + 1);
        const std::size_t size = text.substr(0, kLongestEntity).find(';');
        const int character = size == std::string_view::npos ? 0 : look_up(text.substr(0, size));
        if (character == 0) {
            decoded += '&';
            continue;
        }
        std::array<xmlChar, 4> utf8{};
        decoded.append(utf8.begin(), utf8.begin() + xmlCopyCharMultiByte(utf8.data(), character));
        text.remove_prefix(size + 1);
    }
    return decoded += text;
}

}  // namespace kiln::formats
