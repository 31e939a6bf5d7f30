#include "pipeline/kinds/text/placeholders/percent_signs.h"

#include <algorithm>

#include "formats/bytes/numbers_in_text.h"
#include "pipeline/kinds/text/placeholders/scanning.h"

namespace kiln::pipeline {
namespace {

/// The conversions of C, and of Objective-C, Python, Java and Go.
constexpr std::string_view kConversions = "diuoxXfFeEgGaAcspnS@rv";
constexpr std::string_view kDecimalDigits = "0123456789";

int take_size(std::string_view& text, PrintfFormat& format) {
    format.has_star = take_sign(text, '*') || format.has_star;
    const std::string_view digits = take_any_of(text, kDecimalDigits);
    int size = 0;
    formats::read_leading_number(digits, size);
    return size;
}

bool follows_digit(std::string_view piece, std::string_view text) {
    const std::size_t start = piece.data() - text.data();
    return start > 0 && is_digit(text[start - 1]);
}

class PercentScanner {
public:
    PercentScanner(std::string_view text, Syntaxes syntaxes, bool surely_printf,
                   Placeholders& found)
        : text_(text), syntaxes_(syntaxes), surely_printf_(surely_printf), found_(found) {}

    void run() {
        for (std::size_t at = text_.find('%'); at != std::string_view::npos;) {
            const std::string_view rest = text_.substr(at + 1);
            std::optional<Placeholder> next = is_url_escape(at) ? std::nullopt : read(rest);
            at += next ? next->typed.size() : 1;
            at = text_.find('%', at + (next && is_closed_as_in_boost(*next) ? 1 : 0));
            if (next) {
                found_.push_back(std::move(*next));
            }
        }
    }

private:
    using enum Placeholder::Role;

    /// Each `rest` starts after the percent sign.
    std::optional<Placeholder> read(std::string_view rest) {
        std::optional<Placeholder> found;
        if (syntaxes_.has(Syntax::kPercentName)) {
            found = read_name(rest);
        }
        if (!found && syntaxes_.has(Syntax::kPrintf)) {
            found = read_printf(rest);
        }
        if (!found && syntaxes_.has(Syntax::kPercentDigit)) {
            found = read_digits(rest);
        }
        if (!found && syntaxes_.has(Syntax::kPrintf)) {
            found = {Syntax::kPrintf, kStray, typed(rest, rest), "",
                     "a % here starts no placeholder; write %% for a percent sign"};
        }
        return found;
    }

    static std::string_view typed(std::string_view start, std::string_view end) {
        return {start.data() - 1, end.data()};
    }

    /// "%dx%d" is two of printf's, but "%min%" is a name whatever follows it.
    static std::optional<Placeholder> read_name(std::string_view start) {
        std::string_view rest = start;
        const std::string_view name = starts_with_letter(rest) ? take_identifier(rest) : "";
        if (name.size() < 2 || name.ends_with('.') || name.ends_with('-') ||
            !take_sign(rest, '%')) {
            return std::nullopt;
        }
        std::string_view opening = start;
        std::string_view closing = rest;
        const bool starts_as_printf = take_printf_format(opening).has_value();
        const bool goes_on_as_printf = take_printf_format(closing) && !starts_with_letter(closing);
        const bool is_short = name.size() == 2 && (rest.starts_with('%') || closing != rest);
        if (starts_as_printf && (goes_on_as_printf || is_short || name.find_first_of(".-") < 2)) {
            return std::nullopt;
        }
        return Placeholder{Syntax::kPercentName, kValue, typed(start, rest), std::string(name)};
    }

    std::optional<Placeholder> read_printf(std::string_view start) {
        std::string_view rest = start;
        if (take_sign(rest, '%')) {
            return Placeholder{Syntax::kPrintf, kEscape, typed(start, rest), "", "%"};
        }
        std::string name(take_argument_name(rest));
        const std::string_view format_start = rest;
        const std::optional<PrintfFormat> format = take_printf_format(rest);
        const bool is_percentage =
            follows_digit(typed(start, rest), text_) && starts_with_letter(rest);
        if (!format || (is_percentage && !surely_printf_)) {
            return std::nullopt;
        }
        if (format->conversion == 'n') {
            return Placeholder{Syntax::kPrintf, kEscape, typed(start, rest), "n", "\n"};
        }
        name = name.empty() ? std::to_string(++unnamed_) : name;
        return Placeholder{Syntax::kPrintf,
                           kValue,
                           typed(start, rest),
                           std::move(name),
                           {format_start.data(), rest.data()}};
    }

    /// Takes the "1$" of "%1$s", or the "(name)" of Python's "%(name)s".
    static std::string_view take_argument_name(std::string_view& text) {
        std::string_view rest = text;
        const bool is_named = take_sign(rest, '(');
        const std::string_view name =
            is_named ? take_identifier(rest) : take_any_of(rest, kDecimalDigits);
        if (name.empty() || !take_sign(rest, is_named ? ')' : '$')) {
            return "";
        }
        text = rest;
        return name;
    }

    static std::optional<Placeholder> read_digits(std::string_view start) {
        std::string_view rest = start;
        take_sign(rest, 'L');
        const std::string_view digits = take_any_of(rest, kDecimalDigits);
        // Turkish writes fifty percent as "%50".
        if (digits.size() != 1 || digits == "0") {
            return std::nullopt;
        }
        return Placeholder{Syntax::kPercentDigit, kValue, typed(start, rest), std::string(digits)};
    }

    /// The last sign of "%1%" starts nothing, so "%1%d" is a number of days.
    bool is_closed_as_in_boost(const Placeholder& found) const {
        std::string_view rest = after(found.typed, text_);
        return found.syntax == Syntax::kPercentDigit && take_sign(rest, '%') &&
               (rest.empty() || !is_digit(rest[0]));
    }

    bool is_url_escape(std::size_t at) const {
        constexpr std::size_t kLongestUrl = 2000;
        std::string_view code = text_.substr(at + 1, 2);
        if (take_any_of(code, "0123456789ABCDEFabcdef").size() != 2) {
            return false;
        }
        const std::size_t start = at - std::min(at, kLongestUrl);
        const std::string_view before = text_.substr(start, at - start);
        return before.find("://", before.find_last_of(" \n") + 1) != std::string_view::npos;
    }

    std::string_view text_;
    Syntaxes syntaxes_;
    bool surely_printf_;
    Placeholders& found_;
    int unnamed_ = 0;
};

/// "%dms" is a number with its unit, but "%username" and "%off" are words.
bool is_unmistakable(const Placeholder& found, std::string_view text) {
    std::string_view rest = after(found.typed, text);
    if (found.syntax == Syntax::kPercentDigit) {
        return !follows_digit(found.typed, text);
    }
    if (found.syntax != Syntax::kPrintf || found.typed.size() > 2 || found.typed == "%%") {
        return true;
    }
    const std::size_t letters = take_any_of(rest, "abcdefghijklmnopqrstuvwxyz").size();
    const bool is_usual = std::string_view("sdiuf@").find(found.typed[1]) != std::string_view::npos;
    return is_usual ? letters <= 3 : letters == 0 && found.role == Placeholder::Role::kValue;
}

}  // namespace

std::optional<PrintfFormat> take_printf_format(std::string_view& text) {
    std::string_view rest = text;
    PrintfFormat format{.flags = take_any_of(rest, "-+0#',")};
    format.width = take_size(rest, format);
    if (take_sign(rest, '.')) {
        format.precision = take_size(rest, format);
    }
    format.length =
        rest.starts_with("I64") ? take_any_of(rest, "I64") : take_any_of(rest, "hlLzjt");
    if (rest.empty() || kConversions.find(rest[0]) == std::string_view::npos) {
        return std::nullopt;
    }
    format.conversion = rest[0];
    text = rest.substr(1);
    return format;
}

std::string printf_type(std::string_view format) {
    const PrintfFormat parts = take_printf_format(format).value_or(PrintfFormat());
    const auto is_one_of = [&](std::string_view it) {
        return it.find(parts.conversion) != std::string_view::npos;
    };
    const std::string star = parts.has_star ? "*" : "";
    if (is_one_of("diuoxX")) {
        return star + std::string(parts.length) + "d";
    }
    if (is_one_of("fFeEgGaA")) {
        return star + "f";
    }
    return star + std::string(parts.length) + (is_one_of("Srv") ? 's' : parts.conversion);
}

void find_percent_signs(std::string_view text, Syntaxes syntaxes, bool surely_printf,
                        Placeholders& found) {
    PercentScanner(text, syntaxes, surely_printf, found).run();
}

Syntaxes detect_percent_signs(std::string_view text, Syntaxes expected) {
    Syntaxes all;
    for (const Syntax it : {Syntax::kPrintf, Syntax::kPercentName, Syntax::kPercentDigit}) {
        all.add(it);
    }
    if (expected.has(Syntax::kPercentDigit) && !expected.has(Syntax::kPrintf)) {
        all.remove(Syntax::kPrintf);
    }
    Placeholders found;
    find_percent_signs(text, all, false, found);
    Syntaxes used;
    for (const Placeholder& it : found) {
        if (it.role != Placeholder::Role::kStray &&
            (expected.has(it.syntax) || is_unmistakable(it, text))) {
            used.add(it.syntax);
        }
    }
    // A date's format, such as "%d/%m/%Y", has letters that printf lacks.
    const auto is_other_letter = [&](const Placeholder& it) {
        return it.role == Placeholder::Role::kStray && !follows_digit(it.typed, text) &&
               starts_with_letter(after(it.typed, text));
    };
    if (std::ranges::any_of(found, is_other_letter)) {
        used.remove(Syntax::kPrintf);
    }
    return used;
}

}  // namespace kiln::pipeline
