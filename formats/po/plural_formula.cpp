// The formula is an expression of C in the one variable n.
#include "formats/po/plural_formula.h"

#include <array>
#include <charconv>
#include <string>

#include "formats/bytes/format_error.h"

namespace kiln::formats {
namespace {

using Number = std::uint64_t;

/// Bounds the depth of the recursion. Arabic's formula has 110 characters.
constexpr std::size_t kLongestFormula = 1000;

struct Operator {
    std::string_view symbol;
    int precedence;
    Number (*apply)(Number, Number);
};

constexpr Number truth(bool holds) { return holds ? 1 : 0; }

constexpr std::array kOperators{
    Operator{"||", 1, [](Number a, Number b) { return truth(a != 0 || b != 0); }},
    Operator{"&&", 2, [](Number a, Number b) { return truth(a != 0 && b != 0); }},
    Operator{"==", 3, [](Number a, Number b) { return truth(a == b); }},
    Operator{"!=", 3, [](Number a, Number b) { return truth(a != b); }},
    Operator{"<=", 4, [](Number a, Number b) { return truth(a <= b); }},
    Operator{">=", 4, [](Number a, Number b) { return truth(a >= b); }},
    Operator{"<", 4, [](Number a, Number b) { return truth(a < b); }},
    Operator{">", 4, [](Number a, Number b) { return truth(a > b); }},
    Operator{"+", 5, [](Number a, Number b) { return a + b; }},
    Operator{"-", 5, [](Number a, Number b) { return a - b; }},
    Operator{"*", 6, [](Number a, Number b) { return a * b; }},
    Operator{"/", 6, [](Number a, Number b) { return b != 0 ? a / b : 0; }},
    Operator{"%", 6, [](Number a, Number b) { return b != 0 ? a % b : 0; }},
};

void expect(bool holds) {
    if (!holds) {
        throw FormatError(
            "the file has plural forms, and its header has no Plural-Forms that can be read; set "
            "the language in your PO editor");
    }
}

class Evaluator {
public:
    Evaluator(std::string_view formula, Number n) : rest_(formula), n_(n) {}

    Number whole() {
        const Number value = conditional();
        expect(rest_.empty() || take(";"));
        return value;
    }

private:
    bool take(std::string_view symbol) {
        const bool is_next = rest_.starts_with(symbol);
        rest_.remove_prefix(is_next ? symbol.size() : 0);
        return is_next;
    }

    Number conditional() {
        const Number condition = binary(1);
        if (!take("?")) {
            return condition;
        }
        const Number if_true = conditional();
        expect(take(":"));
        const Number if_false = conditional();
        return condition != 0 ? if_true : if_false;
    }

    const Operator* take_operator(int least_precedence) {
        for (const Operator& it : kOperators) {
            if (it.precedence >= least_precedence && take(it.symbol)) {
                return &it;
            }
        }
        return nullptr;
    }

    Number binary(int least_precedence) {
        Number value = operand();
        while (const Operator* next = take_operator(least_precedence)) {
            value = next->apply(value, binary(next->precedence + 1));
        }
        return value;
    }

    Number operand() {
        if (take("n")) {
            return n_;
        }
        if (take("!")) {
            return truth(operand() == 0);
        }
        Number value = 0;
        if (take("(")) {
            value = conditional();
            expect(take(")"));
            return value;
        }
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        expect(error == std::errc());
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::string_view rest_;
    Number n_;
};

}  // namespace

std::uint64_t plural_index(std::string_view plural_forms, std::uint64_t n) {
    constexpr std::string_view kName = "plural=";
    std::string formula(plural_forms);
    std::erase(formula, ' ');
    const std::size_t start = formula.find(kName);
    expect(start != std::string::npos && formula.size() <= kLongestFormula);
    return Evaluator(std::string_view(formula).substr(start + kName.size()), n).whole();
}

}  // namespace kiln::formats
