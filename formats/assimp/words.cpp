#include "formats/assimp/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "formats/bytes/buffer.h"
#include "formats/bytes/format_error.h"
#include "formats/charset/charset.h"

namespace kiln::formats {
namespace {

/// Some programs pad a file with zeros, or end it with Control-Z.
bool is_blank(char character) { return static_cast<unsigned char>(character) <= ' '; }

std::optional<double> plain_number(std::string_view word) {
    double number = 0;
    const char* last = std::to_address(word.end());
    const auto [end, error] = std::from_chars(word.data(), last, number);
    return error == std::errc() && end == last ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string_view unmarked_text(Bytes file, std::string& storage) {
    if (!is_utf16_file(file)) {
        return without_byte_order_mark(text_of(file));
    }
    storage = decode_text_file(file, "save it as UTF-8");
    return storage;
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::ranges::find_if_not(text, is_blank) - text.begin());
    while (!text.empty() && is_blank(text.back())) {
        text.remove_suffix(1);
    }
    return text;
}

std::string lowercase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::string_view take_word(std::string_view& text) {
    const auto first = std::ranges::find_if_not(text, is_blank);
    const std::string_view word(first, std::find_if(first, text.end(), is_blank));
    text.remove_prefix(first - text.begin() + word.size());
    return word;
}

std::string_view take_any_line(std::string_view& text) {
    const std::string_view line(
        text.begin(), std::ranges::find_if(text, [](char it) { return it == '\n' || it == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    return line;
}

std::optional<double> to_number(std::string_view word) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    if (const std::optional<double> number = plain_number(word)) {
        return number;
    }
    if (word.starts_with("1.#") || word.starts_with("-1.#")) {
        return std::nan("");
    }
    std::string plain(word);
    std::ranges::replace(plain, ',', '.');
    return plain_number(plain);
}

double require_number(std::string_view word, int line) {
    if (const std::optional<double> whole = to_number(word)) {
        return *whole;
    }
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    double number = 0;
    if (std::from_chars(word.data(), std::to_address(word.end()), number).ec != std::errc()) {
        throw_damaged(word.empty() ? "a number is missing"
                                   : fmt::format("\"{}\" is not a number", word.substr(0, 20)),
                      line);
    }
    return number;
}

float narrowed(double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); }

std::uint32_t require_index(double number, std::size_t count, std::string_view what, int line) {
    if (const bool exists = number >= 0 && number < static_cast<double>(count); !exists) {
        throw_damaged(fmt::format("it uses {} that does not exist", what), line);
    }
    return static_cast<std::uint32_t>(number);
}

}  // namespace kiln::formats
