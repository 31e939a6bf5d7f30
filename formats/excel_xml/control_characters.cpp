#include "formats/excel_xml/control_characters.h"

#include <fmt/format.h>

#include <algorithm>

#include "formats/bytes/buffer.h"
#include "formats/bytes/numbers_in_text.h"
#include "formats/charset/charset.h"

namespace kiln::formats {
namespace {

constexpr unsigned kFirstStandIn = 0xfdd0;
constexpr std::string_view kCdataStart = "<![CDATA[";
constexpr std::string_view kCdataEnd = "]]>";

bool is_forbidden(unsigned code) {
    return (code < ' ' && code != '\t' && code != '\n' && code != '\r') || code == 0xfffe ||
           code == 0xffff;
}

/// U+FFFE and U+FFFF take the places of the tab and the line feed, which need none.
unsigned place_of_stand_in(unsigned code) { return code < ' ' ? code : code - 0xfffe + '\t'; }

unsigned code_at_place(unsigned place) {
    return place == '\t' || place == '\n' ? place - '\t' + 0xfffe : place;
}

/// Removes a forbidden character, or a reference to one, from the start of the text. A zero byte
/// stays, since it is a sign of damage.
std::optional<unsigned> take_forbidden(std::string_view& text, bool in_cdata) {
    unsigned code = static_cast<unsigned char>(text[0]);
    if (code != 0 && is_forbidden(code)) {
        text.remove_prefix(1);
        return code;
    }
    if (in_cdata || !text.starts_with("&#")) {
        return std::nullopt;
    }
    const bool is_hexadecimal = text.starts_with("&#x");
    std::string_view rest = text.substr(is_hexadecimal ? 3 : 2);
    const std::errc error = take_leading_number(rest, code, is_hexadecimal ? 16 : 10);
    if (error != std::errc() || !rest.starts_with(';') || !is_forbidden(code)) {
        return std::nullopt;
    }
    text = rest.substr(1);
    return code;
}

/// UTF-16 is converted, and loses the declaration that would then be wrong.
std::string with_ascii_markup(Bytes document) {
    const std::string_view bytes = text_of(document);
    if (!is_utf16_file(document)) {
        return std::string(bytes);
    }
    std::string text = decode_text(bytes, "UTF-16");
    if (const std::size_t end = text.find("?>");
        text.starts_with("<?xml ") && end != std::string::npos) {
        const auto is_on_line = [](char letter) { return letter != '\n'; };
        std::ranges::replace_if(std::span(text).first(end + 2), is_on_line, ' ');
    }
    return text;
}

}  // namespace

std::optional<std::string> mask_control_characters(Bytes document) {
    const std::string text = with_ascii_markup(document);
    std::string masked;
    bool found = false;
    bool in_cdata = false;
    for (std::string_view rest = text; !rest.empty();) {
        in_cdata = in_cdata ? !rest.starts_with(kCdataEnd) : rest.starts_with(kCdataStart);
        if (const std::optional<unsigned> code = take_forbidden(rest, in_cdata)) {
            masked +=
                fmt::format("{}&#{};{}", in_cdata ? kCdataEnd : "",
                            kFirstStandIn + place_of_stand_in(*code), in_cdata ? kCdataStart : "");
            found = true;
        } else {
            masked += rest.front();
            rest.remove_prefix(1);
        }
    }
    return found ? std::optional(std::move(masked)) : std::nullopt;
}

void unmask_control_characters(std::string& text) {
    // In UTF-8, the stand-ins are EF B7 90 to EF B7 AF.
    std::string plain;
    for (std::string_view rest = text; !rest.empty();) {
        const bool may_stand_in = rest.size() > 2 && rest.starts_with("\xef\xb7");
        const unsigned code =
            may_stand_in ? code_at_place(static_cast<unsigned char>(rest[2]) - 0x90U) : ' ';
        if (is_forbidden(code)) {
            plain += code_point_to_utf8(code);
        } else {
            plain += rest.front();
        }
        rest.remove_prefix(is_forbidden(code) ? 3 : 1);
    }
    text = std::move(plain);
}

}  // namespace kiln::formats
