#include "formats/fbx/arrays.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "formats/bytes/format_error.h"
#include "formats/deflate/deflate.h"

namespace kiln::formats::fbx {
namespace {

std::int64_t to_integer(double number) {
    return std::abs(number) < 9e18 ? static_cast<std::int64_t>(number) : 0;
}

template <class Number, class Stored>
Number convert(Stored stored) {
    if constexpr (std::is_integral_v<Number> && !std::is_integral_v<Stored>) {
        return to_integer(stored);
    } else {
        return static_cast<Number>(stored);
    }
}

template <class Number, class Stored>
std::vector<Number> convert_all(Bytes bytes, bool is_big_endian) {
    std::vector<Number> numbers(bytes.size() / sizeof(Stored));
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        std::array<std::byte, sizeof(Stored)> element{};
        std::memcpy(element.data(), &bytes[index * sizeof(Stored)], sizeof(Stored));
        if (is_big_endian) {
            std::ranges::reverse(element);
        }
        numbers[index] = convert<Number>(std::bit_cast<Stored>(element));
    }
    return numbers;
}

Buffer inflate(const Value& array) {
    Buffer bytes(array.count * element_size(array.element));
    if (!bytes.empty() && !inflate_exactly(bytes_of(array.bytes), bytes)) {
        throw_damaged("an array cannot be unpacked");
    }
    return bytes;
}

template <class Number>
std::vector<Number> read_binary(const Value& array) {
    const Buffer inflated = array.is_deflated ? inflate(array) : Buffer();
    const Bytes bytes = array.is_deflated ? Bytes(inflated) : bytes_of(array.bytes);
    switch (array.element) {
        case 'd': return convert_all<Number, double>(bytes, array.is_big_endian);
        case 'f': return convert_all<Number, float>(bytes, array.is_big_endian);
        case 'l': return convert_all<Number, std::int64_t>(bytes, array.is_big_endian);
        case 'i': return convert_all<Number, std::int32_t>(bytes, array.is_big_endian);
        default: return convert_all<Number, std::uint8_t>(bytes, false);
    }
}

template <class Number>
std::vector<Number> read_text(const Value& array) {
    std::vector<Number> numbers;
    numbers.reserve(array.count);
    std::string_view rest = array.bytes;
    for (skip_blanks(rest); !rest.empty(); skip_blanks(rest)) {
        const auto is_end = [](char letter) {
            return letter == ',' || letter == ';' || static_cast<unsigned char>(letter) <= ' ';
        };
        const std::string_view word(rest.begin(), std::ranges::find_if(rest, is_end));
        rest.remove_prefix(std::max<std::size_t>(word.size(), 1));
        if (!word.empty()) {
            const Value value = parse_number(word);
            numbers.push_back(std::is_integral_v<Number> ? static_cast<Number>(value.integer)
                                                         : convert<Number>(value.real));
        }
    }
    if (numbers.size() != array.count) {
        throw_damaged("an array is not as long as it says");
    }
    return numbers;
}

template <class Number>
std::vector<Number> read_array(const Record& record) {
    const Value& array = record.value();
    if (array.kind == Value::Kind::kTextArray) {
        return read_text<Number>(array);
    }
    return array.kind == Value::Kind::kBinaryArray ? read_binary<Number>(array)
                                                   : std::vector<Number>();
}

}  // namespace

std::vector<double> read_reals(const Record& record) { return read_array<double>(record); }
std::vector<std::int64_t> read_integers(const Record& record) {
    return read_array<std::int64_t>(record);
}

std::size_t element_size(char type) {
    switch (type) {
        case 'b':
        case 'c': return 1;
        case 'f':
        case 'i': return 4;
        case 'd':
        case 'l': return 8;
        default: return 0;
    }
}

std::uint64_t read_unsigned(const std::byte* bytes, std::size_t size, bool is_big_endian) {
    std::uint64_t number = 0;
    for (std::size_t at = 0; at < size; ++at) {
        number =
            number << 8 | std::to_integer<std::uint64_t>(bytes[is_big_endian ? at : size - 1 - at]);
    }
    return number;
}

Value real_value(double number) { return {.integer = to_integer(number), .real = number}; }

void skip_blanks(std::string_view& text) {
    while (!text.empty() && (static_cast<unsigned char>(text[0]) <= ' ' || text[0] == ';')) {
        text.remove_prefix(text[0] == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    }
}

}  // namespace kiln::formats::fbx
