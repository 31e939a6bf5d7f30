#include "formats/workbook/number_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/bytes/numbers_in_text.h"

namespace kiln::formats {
namespace {

struct NamedFormat {
    std::string_view name;
    std::string_view code;
};

/// The other names, such as "Short Date", read as dates by their letters.
constexpr std::array kNamedFormats{
    NamedFormat{"General Number", "General"},  NamedFormat{"Fixed", "0.00"},
    NamedFormat{"Standard", "#,##0.00"},       NamedFormat{"Scientific", "0.00E+00"},
    NamedFormat{"Percent", "0.00%"},           NamedFormat{"Currency", "$#,##0.00"},
    NamedFormat{"Euro Currency", "€#,##0.00"},
};

constexpr std::array<std::string_view, 3> kBooleanFormats{"Yes/No", "True/False", "On/Off"};

struct BuiltInFormats {
    std::uint32_t first_id;
    std::uint32_t last_id;
    std::string_view code;
};

/// ECMA-376 part 1, 18.8.30. The higher ids are the East Asian and Thai formats. One code stands
/// for all dates, amounts, percentages or fractions, since Kiln shows none of those.
constexpr auto kBuiltInFormats = std::to_array<BuiltInFormats>({
    {1, 1, "0"},
    {2, 2, "0.00"},
    {3, 3, "#,##0"},
    {4, 4, "#,##0.00"},
    {5, 8, "$0"},
    {9, 10, "0%"},
    {11, 11, "0.00E+00"},
    {12, 13, "# ?/?"},
    {14, 22, "y-m-d"},
    {27, 36, "y-m-d"},
    {37, 38, "#,##0;(#,##0)"},
    {39, 40, "#,##0.00;(#,##0.00)"},
    {41, 41, "#,##0;(#,##0);-"},
    {42, 42, "$0"},
    {43, 43, "#,##0.00;(#,##0.00);-"},
    {44, 44, "$0"},
    {45, 47, "y-m-d"},
    {48, 48, "##0.0E+0"},
    {50, 58, "y-m-d"},
    {59, 62, "t0"},
    {67, 68, "0%"},
    {69, 70, "# ?/?"},
    {71, 81, "y-m-d"},
});

std::string_view code_of(std::string_view format) {
    const auto named = std::ranges::find(kNamedFormats, format, &NamedFormat::name);
    return named != kNamedFormats.end() ? named->code : format;
}

/// A format code, split into what places the value and what is shown beside it as written.
struct FormatParts {
    std::string symbols;
    std::string literals;
};

/// Colors, conditions, locales and padding are in neither part.
FormatParts split_format(std::string_view code) {
    FormatParts parts;
    while (!code.empty()) {
        const std::string_view token = take_format_token(code);
        const bool names_currency = token.starts_with("[$") && !token.starts_with("[$-");
        const bool is_elapsed_time =
            token[0] == '[' && token.find_first_not_of("[]hmsHMS") == std::string_view::npos;
        if (token[0] == '\\') {
            parts.literals += token.substr(1);
        } else if (names_currency || token[0] == '"' || token[0] == '$' || (token[0] & 0x80) != 0) {
            parts.literals += token;
        } else if (token.size() == 1 || is_elapsed_time) {
            parts.symbols += token;
        }
    }
    return parts;
}

/// Rounds a stored number to the 15 digits that a spreadsheet keeps: 1.1100000000000001 is "1.11".
std::string number_as_typed(std::string_view stored) {
    double value = 0;
    if (!read_only_number(stored, value)) {
        return std::string(stored);
    }
    const std::string rounded = fmt::format("{:.15g}", value);
    read_only_number(rounded, value);
    std::array<char, 40> digits{};
    const auto plain = std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                     std::chars_format::fixed);
    return plain.ec == std::errc() ? std::string(digits.data(), plain.ptr) : rounded;
}

}  // namespace

std::string_view take_format_token(std::string_view& code) {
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

CellType type_of_number_format(std::string_view format) {
    if (std::ranges::count(kBooleanFormats, format) > 0) {
        return CellType::kBoolean;
    }
    const FormatParts parts = split_format(code_of(format));
    if (parts.symbols.find_first_of("dmyhsDMYHS") != std::string::npos) {
        return CellType::kDate;
    }
    if (parts.symbols.find('%') != std::string::npos) {
        return CellType::kPercentage;
    }
    if (parts.symbols.find('/') != std::string::npos) {
        return CellType::kFraction;
    }
    for (const std::string_view exponent : {"E+", "E-", "e+", "e-"}) {
        if (parts.symbols.find(exponent) != std::string::npos) {
            return CellType::kScientific;
        }
    }
    const bool has_unit = parts.literals.find_first_not_of("\" +-()") != std::string::npos;
    return has_unit ? CellType::kCurrency : CellType::kNumber;
}

SharedFormat make_number_format(std::string_view format) {
    const std::string_view code = code_of(format);
    if (code.empty() || code == "General" || code == "@") {
        return nullptr;
    }
    return std::make_shared<NumberFormat>(
        NumberFormat{std::string(code), type_of_number_format(code)});
}

SharedFormat built_in_format(std::uint32_t id) {
    const auto found = std::ranges::lower_bound(kBuiltInFormats, id, {}, &BuiltInFormats::last_id);
    const bool is_known = found != kBuiltInFormats.end() && found->first_id <= id;
    return is_known ? make_number_format(found->code) : nullptr;
}

CellType type_of_number(const SharedFormat& format, std::optional<std::string_view> formula) {
    const CellType type = format ? format->type : CellType::kNumber;
    if (!formula || type == CellType::kDate) {
        return type;
    }
    const bool is_arithmetic =
        (formula->starts_with('+') || formula->starts_with('-')) &&
        formula->find_first_not_of("0123456789+-*/.%() ") == std::string_view::npos;
    return is_arithmetic ? CellType::kArithmetic : CellType::kFormula;
}

std::string stored_as_text(CellType type, std::string stored) {
    if (type == CellType::kText || stored.empty()) {
        return stored;
    }
    if (type == CellType::kBoolean) {
        return stored == "0" || stored == "false" ? "FALSE" : "TRUE";
    }
    return number_as_typed(stored);
}

}  // namespace kiln::formats
