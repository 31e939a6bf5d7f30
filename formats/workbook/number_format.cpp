#include "formats/workbook/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace kiln::formats {
namespace {

struct NamedFormat {
    std::string_view name;
    CellType type;
};

constexpr std::array kNamedFormats{
    NamedFormat{"General", CellType::kNumber},    NamedFormat{"General Number", CellType::kNumber},
    NamedFormat{"Fixed", CellType::kNumber},      NamedFormat{"Standard", CellType::kNumber},
    NamedFormat{"Scientific", CellType::kNumber}, NamedFormat{"Percent", CellType::kPercentage},
    NamedFormat{"Currency", CellType::kCurrency}, NamedFormat{"Euro Currency", CellType::kCurrency},
    NamedFormat{"Yes/No", CellType::kBoolean},    NamedFormat{"True/False", CellType::kBoolean},
    NamedFormat{"On/Off", CellType::kBoolean},
};

/// A format code, split into what places the value and what is shown beside it as written.
struct FormatParts {
    std::string symbols;
    std::string literals;
};

/// Removes one token: something in quotes or brackets, a character after \, _ or *, or one byte.
std::string_view take_token(std::string_view& code) {
    std::size_t size = 1;
    if (code[0] == '"' || code[0] == '[') {
        size = std::min(code.find(code[0] == '"' ? '"' : ']', 1), code.size() - 1) + 1;
    } else if (code[0] == '\\' || code[0] == '_' || code[0] == '*') {
        size = 2;
        while (size < code.size() && (code[size] & 0xc0) == 0x80) {
            ++size;
        }
    }
    const std::string_view token = code.substr(0, size);
    code.remove_prefix(token.size());
    return token;
}

/// Colors, conditions, locales and padding are in neither part.
FormatParts split_format(std::string_view code) {
    FormatParts parts;
    while (!code.empty()) {
        const std::string_view token = take_token(code);
        const bool names_currency = token.starts_with("[$") && !token.starts_with("[$-");
        if (token[0] == '\\') {
            parts.literals += token.substr(1);
        } else if (names_currency || token[0] == '"' || token[0] == '$' || (token[0] & 0x80) != 0) {
            parts.literals += token;
        } else if (token.size() == 1) {
            parts.symbols += token;
        }
    }
    return parts;
}

}  // namespace

CellType type_of_number_format(std::string_view format) {
    if (const auto* named = std::ranges::find(kNamedFormats, format, &NamedFormat::name);
        named != kNamedFormats.end()) {
        return named->type;
    }
    const FormatParts parts = split_format(format);
    if (parts.symbols.find_first_of("dmyhsDMYHS") != std::string::npos) {
        return CellType::kDate;
    }
    if (parts.symbols.find('%') != std::string::npos) {
        return CellType::kPercentage;
    }
    if (parts.symbols.find('/') != std::string::npos) {
        return CellType::kFraction;
    }
    const bool has_unit = parts.literals.find_first_not_of("\" -()") != std::string::npos;
    return has_unit ? CellType::kCurrency : CellType::kNumber;
}

/// ECMA-376 part 1, 18.8.30. The higher numbers are the East Asian and Thai formats.
CellType type_of_built_in_format(int id) {
    const auto is_in = [&](int first, int last) { return id >= first && id <= last; };
    if (is_in(5, 8) || id == 42 || id == 44) {
        return CellType::kCurrency;
    }
    if (is_in(9, 10) || is_in(67, 68)) {
        return CellType::kPercentage;
    }
    if (is_in(12, 13) || is_in(69, 70)) {
        return CellType::kFraction;
    }
    const bool is_date =
        is_in(14, 22) || is_in(27, 36) || is_in(45, 47) || is_in(50, 58) || is_in(71, 81);
    return is_date ? CellType::kDate : CellType::kNumber;
}

std::string number_as_typed(std::string_view stored) {
    double value = 0;
    const char* end = stored.data() + stored.size();
    const auto [stop, error] = std::from_chars(stored.data(), end, value);
    if (error != std::errc() || stop != end) {
        return std::string(stored);
    }
    const std::string rounded = fmt::format("{:.15g}", value);
    std::from_chars(rounded.data(), rounded.data() + rounded.size(), value);
    std::array<char, 40> digits{};
    const auto plain = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                     std::chars_format::fixed);
    return plain.ec == std::errc() ? std::string(digits.data(), plain.ptr) : rounded;
}

std::string as_shown(CellType type, std::string stored) {
    if (type == CellType::kText || stored.empty()) {
        return stored;
    }
    if (type == CellType::kBoolean) {
        return stored == "0" || stored == "false" ? "FALSE" : "TRUE";
    }
    return number_as_typed(stored);
}

}  // namespace kiln::formats
