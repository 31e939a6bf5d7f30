#include "pipeline/table/cell_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <stdexcept>

#include "pipeline/core/asset_name.h"
#include "pipeline/core/suggestion.h"
#include "pipeline/core/unicode.h"

namespace kiln::pipeline {
namespace {

using formats::Cell;
using formats::CellType;

std::optional<double> parse_number(std::string text, char decimal_mark) {
    if (text.find(decimal_mark == '.' ? ',' : '.') != std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(text, ',', '.');
    const bool is_percentage = text.ends_with('%');
    const std::string_view digits =
        trim(std::string_view(text).substr(0, text.size() - (is_percentage ? 1 : 0)))
            .substr(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [stop, error] = std::from_chars(digits.begin(), digits.end(), number);
    if (error != std::errc() || stop != digits.end() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return is_percentage ? number / 100 : number;
}

double read_number(const Cell& cell, const ColumnRule& rule, char decimal_mark) {
    const bool is_typed = cell.type == CellType::kText;
    const std::string text = to_nfkc(trim(cell.text));
    const std::optional<double> number = parse_number(text, is_typed ? decimal_mark : '.');
    if (!number) {
        throw std::invalid_argument(fmt::format(
            "\"{}\" is not a number; write it as in 1234{}5, with nothing between the thousands",
            text, decimal_mark));
    }
    // "1.000" is a thousand in some countries, and "50%" of a whole number is not meant as 0.5.
    const bool has_mark = is_typed ? text.find_first_of(".,%") != std::string::npos
                                   : cell.type == CellType::kPercentage;
    if (rule.type == ColumnType::kInteger && (has_mark || *number != std::floor(*number))) {
        throw std::invalid_argument(fmt::format(
            "{} takes whole numbers, in digits alone, and this is {}", rule.heading, text));
    }
    if (*number < rule.least || *number > rule.most) {
        throw std::invalid_argument(fmt::format("{} must be at {} {}, and this is {}", rule.heading,
                                                *number < rule.least ? "least" : "most",
                                                *number < rule.least ? rule.least : rule.most,
                                                text));
    }
    return *number;
}

/// Gives the index.
std::size_t choose(const Cell& cell, const ColumnRule& rule,
                   const std::vector<std::string_view>& choices) {
    const std::string typed = canonical(trim(cell.text));
    const auto found = std::ranges::find(choices, typed);
    if (found == choices.end()) {
        throw std::invalid_argument(fmt::format("{} cannot be \"{}\"{}", rule.heading, typed,
                                                suggest_or_list(typed, choices)));
    }
    return found - choices.begin();
}

void check_is_as_typed(const Cell& cell, const ColumnRule& rule) {
    if (cell.type == CellType::kError) {
        throw std::invalid_argument(fmt::format("its formula gives {}; mend that", cell.text));
    }
    const bool wants_text = std::holds_alternative<std::string>(empty_value(rule));
    const bool is_retyped_text =
        wants_text && cell.type > CellType::kNumber && cell.type != CellType::kFormula;
    if (cell.type == CellType::kDate || is_retyped_text) {
        throw std::invalid_argument(
            fmt::format("the spreadsheet took this for a date or the like; format the cell as {}, "
                        "and type it again",
                        wants_text ? "Text" : "Number"));
    }
}

}  // namespace

formats::TableValue empty_value(const ColumnRule& rule) {
    switch (rule.type) {
        case ColumnType::kInteger:
        case ColumnType::kFloat:
        case ColumnType::kBoolean:
        case ColumnType::kChoice: return 0.0;
        default: return std::string();
    }
}

bool has_decimal_comma(std::string_view text) {
    const std::string plain(trim(text));
    const std::size_t comma = plain.find(',');
    const bool may_group_thousands = comma + 4 == plain.size() && !plain.starts_with("0,");
    return comma != std::string::npos && !may_group_thousands && parse_number(plain, ',');
}

formats::TableValue read_value(const Cell& cell, const ColumnRule& rule, char decimal_mark) {
    check_is_as_typed(cell, rule);
    switch (rule.type) {
        case ColumnType::kInteger:
        case ColumnType::kFloat: return read_number(cell, rule, decimal_mark);
        case ColumnType::kBoolean:
            return static_cast<double>(
                choose(cell, rule, {"false", "true", "no", "yes", "0", "1"}) % 2);
        case ColumnType::kChoice:
            return static_cast<double>(
                choose(cell, rule, {rule.choices.begin(), rule.choices.end()}));
        case ColumnType::kText: return to_nfc(cell.text);
        case ColumnType::kAsset: return typed_asset_name(cell.text);
        default: return canonical(trim(cell.text));
    }
}

}  // namespace kiln::pipeline
