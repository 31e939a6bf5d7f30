// The formula is an expression of C in the one variable n. It is turned into a list of cases, which
// a game can run without a parser.
#include "formats/po/plural_formula.h"

#include <algorithm>
#include <array>
#include <string>

#include "formats/bytes/format_error.h"
#include "formats/bytes/numbers_in_text.h"

namespace kiln::formats {
namespace {

/// These bound the depth of the recursion, and the work. Arabic's formula has 110 characters and 6
/// cases.
constexpr std::size_t kLongestFormula = 1000;
constexpr std::size_t kMostCases = 256;

struct Operator {
    std::string_view symbol;
    int precedence;
};

constexpr auto kOperators = std::to_array<Operator>({{"||", 1},
                                                     {"&&", 2},
                                                     {"==", 3},
                                                     {"!=", 3},
                                                     {"<=", 4},
                                                     {">=", 4},
                                                     {"<", 4},
                                                     {">", 4},
                                                     {"%", 5}});

struct Expression {
    std::string_view symbol;  ///< An operator or "n". It is empty for a number.
    std::vector<Expression> operands;
    std::uint32_t number = 0;

    bool is_number() const { return symbol.empty(); }
};

void expect(bool holds) {
    if (!holds) {
        throw FormatError(
            "the file has plural forms, and its header has no Plural-Forms that can be read; set "
            "the language in your PO editor");
    }
}

class FormulaParser {
public:
    explicit FormulaParser(std::string_view formula) : rest_(formula) {}

    Expression whole() {
        Expression value = conditional();
        expect(rest_.empty() || take(";"));
        return value;
    }

private:
    bool take(std::string_view symbol) {
        const bool is_next = rest_.starts_with(symbol);
        rest_.remove_prefix(is_next ? symbol.size() : 0);
        return is_next;
    }

    Expression conditional() {
        Expression condition = binary(1);
        if (!take("?")) {
            return condition;
        }
        const Expression if_true = conditional();
        expect(take(":"));
        return {"?", {condition, if_true, conditional()}};
    }

    const Operator* take_operator(int least_precedence) {
        for (const Operator& it : kOperators) {
            if (it.precedence >= least_precedence && take(it.symbol)) {
                return &it;
            }
        }
        return nullptr;
    }

    Expression binary(int least_precedence) {
        Expression value = operand();
        while (const Operator* next = take_operator(least_precedence)) {
            value = {next->symbol, {value, binary(next->precedence + 1)}};
        }
        return value;
    }

    Expression operand() {
        if (take("n")) {
            return {"n"};
        }
        if (take("!")) {
            return {"!", {operand()}};
        }
        Expression value;
        if (take("(")) {
            value = conditional();
            expect(take(")"));
            return value;
        }
        expect(take_leading_number(rest_, value.number) == std::errc());
        return value;
    }

    std::string_view rest_;
};

/// A condition holds if a number passes all the tests of any one of these cases.
using Alternatives = std::vector<PluralCase>;

Alternatives either(Alternatives first, const Alternatives& second) {
    expect(first.size() + second.size() <= kMostCases);
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The results have the indices of `second`.
Alternatives both(const Alternatives& first, const Alternatives& second) {
    expect(first.size() * second.size() <= kMostCases);
    Alternatives all;
    for (const PluralCase& outer : first) {
        for (PluralCase inner : second) {
            inner.tests.insert(inner.tests.begin(), outer.tests.begin(), outer.tests.end());
            all.push_back(std::move(inner));
        }
    }
    return all;
}

Alternatives always_if(bool holds) { return Alternatives(holds ? 1 : 0); }

/// `term` is `n`, or a remainder of it.
Alternatives in_range(const Expression& term, std::uint32_t low, std::uint32_t high, bool holds) {
    PluralTest test{0, low, high, holds};
    if (term.symbol != "n") {
        expect(term.symbol == "%" && term.operands[0].symbol == "n");
        test.modulus = term.operands[1].number;
        expect(test.modulus > 0);
    }
    return {PluralCase{{test}}};
}

Alternatives when_compared(const Expression& comparison, bool holds) {
    const std::string_view symbol = comparison.symbol;
    const bool is_swapped = comparison.operands[0].is_number();
    const Expression& term = comparison.operands[is_swapped ? 1 : 0];
    const Expression& limit = comparison.operands[is_swapped ? 0 : 1];
    expect(limit.is_number());
    if (symbol == "==" || symbol == "!=") {
        return in_range(term, limit.number, limit.number, holds == (symbol == "=="));
    }
    // "Above" and "at least" are the opposites of "at most" and "below".
    const bool is_upper_limit = symbol.starts_with('<') != is_swapped;
    const bool includes_limit = symbol.ends_with('=') == is_upper_limit;
    if (!includes_limit && limit.number == 0) {
        return always_if(holds != is_upper_limit);
    }
    return in_range(term, 0, limit.number - (includes_limit ? 0 : 1), holds == is_upper_limit);
}

/// Returns when a condition is true, or with `holds` false when it is not.
Alternatives when(const Expression& condition, bool holds) {
    const std::string_view symbol = condition.symbol;
    const std::vector<Expression>& operands = condition.operands;
    if (condition.is_number()) {
        return always_if(holds == (condition.number != 0));
    }
    if (symbol == "!") {
        return when(operands[0], !holds);
    }
    if (symbol == "&&" || symbol == "||") {
        const Alternatives left = when(operands[0], holds);
        const Alternatives right = when(operands[1], holds);
        return (symbol == "&&") == holds ? both(left, right) : either(left, right);
    }
    if (symbol == "n" || symbol == "%") {
        return in_range(condition, 0, 0, !holds);
    }
    expect(symbol != "?");
    return when_compared(condition, holds);
}

PluralFormula cases_of(const Expression& value) {
    const std::vector<Expression>& operands = value.operands;
    if (value.is_number()) {
        return {{.index = value.number}};
    }
    if (value.symbol == "?") {
        return either(both(when(operands[0], true), cases_of(operands[1])), cases_of(operands[2]));
    }
    expect(value.symbol != "n" && value.symbol != "%");
    return either(both(when(value, true), {{.index = 1}}), {{.index = 0}});
}

}  // namespace

PluralFormula read_plural_formula(std::string_view plural_forms) {
    constexpr std::string_view kName = "plural=";
    std::string formula(plural_forms);
    std::erase_if(formula, [](char it) { return it == ' ' || it == '\t'; });
    const std::size_t start = formula.find(kName);
    expect(start != std::string::npos && formula.size() <= kLongestFormula);
    return cases_of(FormulaParser(std::string_view(formula).substr(start + kName.size())).whole());
}

std::uint32_t plural_index(const PluralFormula& formula, std::uint64_t n) {
    const auto passes = [&](const PluralTest& test) {
        const std::uint64_t value = test.modulus == 0 ? n : n % test.modulus;
        return (value >= test.low && value <= test.high) == test.is_within;
    };
    const auto suits = [&](const PluralCase& it) { return std::ranges::all_of(it.tests, passes); };
    return std::ranges::find_if(formula, suits)->index;
}

}  // namespace kiln::formats
