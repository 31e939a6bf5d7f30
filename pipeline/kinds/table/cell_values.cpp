#include "pipeline/kinds/table/cell_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/names/asset_name.h"
#include "pipeline/names/suggestion.h"
#include "pipeline/names/unicode.h"
#include "pipeline/workbook/cell_text.h"

namespace kiln::pipeline {
namespace {

using formats::Cell;
using formats::CellType;

/// Returns the text with full-width digits and a typeset minus turned into ASCII.
std::string plain_digits(std::string_view typed) {
    constexpr std::string_view kMinus = "\u2212";
    std::string text = to_nfkc(trim(typed));
    return text.starts_with(kMinus) ? text.replace(0, kMinus.size(), "-") : text;
}

/// "1.000" is a thousand in some countries, and "1,000" in others.
bool may_group_thousands(std::string_view text) {
    const std::size_t mark = text.find_first_of(".,");
    if (mark == std::string_view::npos || text.find_first_of("123456789") > mark) {
        return false;
    }
    const std::string_view rest = text.substr(mark + 1);
    return rest.size() == 3 && rest.find_first_not_of("0123456789") == std::string_view::npos;
}

/// "50%" of a whole number is not meant as 0.5. But "30.0" is how scripts write 30.
bool is_doubtful_as_integer(const Cell& cell, std::string_view text) {
    if (cell.type != CellType::kText) {
        return cell.type == CellType::kPercentage;
    }
    return text.ends_with('%') || may_group_thousands(text);
}

std::optional<double> parse_number(std::string text, char decimal_mark) {
    if (text.find(decimal_mark == '.' ? ',' : '.') != std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(text, ',', '.');
    const bool is_percentage = text.ends_with('%');
    std::string_view digits = text;
    digits.remove_suffix(is_percentage ? 1 : 0);
    digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
    digits = trim(digits);
    double number = 0;
    const bool is_number = formats::read_only_number(digits, number);
    if (!is_number || !std::isfinite(number)) {
        return std::nullopt;
    }
    return is_percentage ? number / 100 : number;
}

double read_number(const Cell& cell, const ColumnRule& rule, char decimal_mark) {
    const bool is_typed = cell.type == CellType::kText;
    const std::string text = plain_digits(cell.text);
    const std::optional<double> number = parse_number(text, is_typed ? decimal_mark : '.');
    if (!number) {
        throw CellFault(fmt::format(
            "\"{}\" is not a number; write it as in 1234{}5, with nothing between the thousands",
            text, decimal_mark));
    }
    const bool is_whole = *number == std::floor(*number) && !is_doubtful_as_integer(cell, text);
    if (rule.type == ColumnType::kInteger && !is_whole) {
        throw CellFault(fmt::format("{} takes whole numbers, in digits alone, and this is {}",
                                    rule.heading, text));
    }
    if (*number < rule.least || *number > rule.most) {
        const bool is_low = *number < rule.least;
        throw CellFault(fmt::format("{} must be at {} {}, and this is {}", rule.heading,
                                    is_low ? "least" : "most", is_low ? rule.least : rule.most,
                                    text));
    }
    return *number;
}

/// Returns the index of the choice that a cell names. Throws `CellFault` if it names none.
std::size_t choose(const Cell& cell, const ColumnRule& rule,
                   const std::vector<std::string_view>& choices) {
    const std::string typed = canonical(to_nfkc(trim(cell.text)));
    const auto found = std::ranges::find(choices, typed);
    if (found == choices.end()) {
        throw CellFault(fmt::format("{} cannot be \"{}\"{}", rule.heading, typed,
                                    suggest_or_list(typed, choices)));
    }
    return found - choices.begin();
}

void check_has_value(const Cell& cell) {
    if (cell.type == CellType::kError) {
        throw CellFault(fmt::format("its formula gives {}; fix that", cell.text));
    }
    if (cell.type == CellType::kUncalculated) {
        throw CellFault(describe_retyping(cell));
    }
    if (const std::optional<std::string> fault = describe_control_character(cell.text)) {
        throw CellFault(*fault, Code::kCharacterInvalid);
    }
}

std::string read_text(const Cell& cell, Separators separators) {
    const std::optional<std::string> text = shown_text(cell, separators);
    if (!text) {
        throw CellFault(describe_retyping(cell), Code::kCellRetyped);
    }
    return std::string(trim(*text));
}

}  // namespace

TableValue empty_value(const ColumnRule& rule) {
    switch (rule.type) {
        case ColumnType::kInteger:
        case ColumnType::kFloat:
        case ColumnType::kBoolean:
        case ColumnType::kChoice: return 0.0;
        default: return std::string();
    }
}

bool shows_decimal_mark(std::string_view text, char mark) {
    const std::string plain = plain_digits(text);
    return plain.find(mark) != std::string::npos && !may_group_thousands(plain) &&
           parse_number(plain, mark);
}

std::string read_id(const Cell& cell) {
    return canonical(trim(shown_text(cell, Separators::kUnwanted).value_or(cell.text)));
}

TableValue read_value(const Cell& cell, const ColumnRule& rule, char decimal_mark) {
    check_has_value(cell);
    if (cell.type == CellType::kDate && std::holds_alternative<double>(empty_value(rule))) {
        throw CellFault(
            "the spreadsheet took this for a date or the like; format the cell as Number, and type "
            "it again");
    }
    switch (rule.type) {
        case ColumnType::kInteger:
        case ColumnType::kFloat: return read_number(cell, rule, decimal_mark);
        case ColumnType::kBoolean:
            return static_cast<double>(
                choose(cell, rule, {"false", "true", "no", "yes", "0", "1"}) % 2);
        case ColumnType::kChoice:
            return static_cast<double>(
                choose(cell, rule, {rule.choices.begin(), rule.choices.end()}));
        case ColumnType::kText:
            return to_nfc_keeping_ideographs(read_text(cell, Separators::kUnknown));
        case ColumnType::kAsset: return typed_asset_name(read_text(cell, Separators::kUnwanted));
        default: return canonical(read_text(cell, Separators::kUnwanted));
    }
}

}  // namespace kiln::pipeline
