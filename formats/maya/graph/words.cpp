#include "formats/maya/graph/words.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/bytes/numbers_in_text.h"
#include "formats/bytes/take_until.h"
#include "formats/maya/binary/big_endian.h"
#include "formats/maya/needs_maya.h"

namespace kiln::formats::maya {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

std::size_t closing_quote(std::string_view text, std::size_t opening) {
    for (std::size_t at = text.find('"', opening + 1); at != kNone; at = text.find('"', at + 1)) {
        const std::size_t backslashes = at - 1 - text.find_last_not_of('\\', at - 1);
        if (backslashes % 2 == 0) {
            return at;
        }
    }
    throw_damaged("a text has no closing quote");
}

std::string unescape(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const bool is_escape = text[at] == '\\' && at + 1 < text.size();
        at += is_escape ? 1 : 0;
        at +=
            text.substr(at).starts_with("\r\n") ? 1 : 0;  // As Git writes a line break on Windows.
        const char letter = text[at];
        const std::size_t control = is_escape ? std::string_view("ntr").find(letter) : kNone;
        plain += control != kNone ? "\n\t\r"[control] : letter;
    }
    return plain;
}

double value_of_word(std::string_view word) {
    if (word == "yes" || word == "on" || word == "true") {
        return 1;
    }
    if (word == "no" || word == "off" || word == "false") {
        return 0;
    }
    // Windows writes what is not a number as 1.#IND or -nan(ind).
    if (word.find_first_of("#(") == kNone) {
        throw_damaged("a number is missing");
    }
    return std::numeric_limits<double>::quiet_NaN();
}

std::int32_t to_integer(double number) {
    using Limits = std::numeric_limits<std::int32_t>;
    if (number != std::trunc(number) || number < Limits::min() || number > Limits::max()) {
        throw_damaged("a whole number is missing");
    }
    return static_cast<std::int32_t>(number);
}

}  // namespace

std::optional<std::string_view> take_statement(std::string_view& text) {
    while (!text.empty() && (is_blank(text[0]) || text[0] == ';' || text.starts_with("//"))) {
        text.remove_prefix(text[0] == '/' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
    }
    if (text.empty()) {
        return std::nullopt;
    }
    const auto semicolon_from = [&](std::size_t at) {
        return std::min(text.find(';', at), text.size());
    };
    std::size_t end = semicolon_from(0);
    for (std::size_t at = text.substr(0, end).find('"'); at != kNone;
         at = text.substr(0, end).find('"', at + 1)) {
        at = closing_quote(text, at);
        end = at > end ? semicolon_from(at) : end;
    }
    if (end == text.size()) {
        throw_cut_short();
    }
    const std::string_view statement = text.substr(0, end);
    text.remove_prefix(end + 1);
    return statement;
}

void Words::skip_blanks() {
    // The braces and commas of a list of texts mean nothing more.
    while (encoding_ == Encoding::kText && !rest_.empty() &&
           (is_blank(rest_[0]) || rest_[0] == ',' || rest_[0] == '{' || rest_[0] == '}')) {
        rest_.remove_prefix(1);
    }
}

bool Words::at_flag() const {
    return encoding_ == Encoding::kText && rest_.size() > 1 && rest_[0] == '-' && rest_[1] >= 'a' &&
           rest_[1] <= 'z';
}

double Words::binary_number() {
    switch (encoding_) {
        case Encoding::kDoubles: return take<double>(rest_);
        case Encoding::kFloats: return take<float>(rest_);
        case Encoding::kIntegers: return take<std::int32_t>(rest_);
        case Encoding::kShorts: return take<std::int16_t>(rest_);
        case Encoding::kUnknown:
            throw NeedsMaya(
                "a value is stored in a way that Kiln cannot read; save the scene as Maya ASCII "
                "(.ma)");
        default: throw_damaged("a number is missing");
    }
}

std::string_view Words::binary_word() {
    if (encoding_ == Encoding::kStrings) {
        return take_until(rest_, '\0');
    }
    std::string_view word = rest_.substr(0, encoding_ == Encoding::kIntegers ? 4 : 0);
    binary_number();
    return take_until(word, '\0');
}

std::string_view Words::word() {
    if (empty()) {
        throw_damaged("a command ends too soon");
    }
    if (encoding_ != Encoding::kText) {
        return binary_word();
    }
    const std::size_t quotes = at_string() ? 1 : 0;
    const auto ends_word = [](char letter) { return is_blank(letter) || letter == '"'; };
    const std::size_t end = quotes > 0 ? closing_quote(rest_, 0)
                                       : std::ranges::find_if(rest_, ends_word) - rest_.begin();
    const std::string_view found = rest_.substr(quotes, end - quotes);
    rest_.remove_prefix(end + quotes);
    skip_blanks();
    return found;
}

std::string Words::text() {
    if (encoding_ != Encoding::kText) {
        return std::string(word());
    }
    if (!rest_.starts_with('(')) {
        return unescape(word());
    }
    std::string whole;
    for (std::string_view sign = word(); sign != ")"; sign = word()) {
        whole += unescape(word());
    }
    return whole;
}

double Words::number() {
    if (encoding_ != Encoding::kText) {
        return binary_number();
    }
    double number = 0;
    std::string_view after = rest_;
    const std::errc error = take_leading_number(after, number);
    if (error != std::errc() || (!after.empty() && !is_blank(after.front()))) {
        return error == std::errc::result_out_of_range && !word().empty() ? 0
                                                                          : value_of_word(word());
    }
    rest_ = after;
    skip_blanks();
    return number;
}

std::int32_t Words::integer() {
    if (encoding_ == Encoding::kIntegers) {
        return take<std::int32_t>(rest_);
    }
    if (encoding_ != Encoding::kText) {
        return to_integer(binary_number());
    }
    std::int32_t number = 0;
    std::string_view after = rest_;
    const std::errc error = take_leading_number(after, number);
    if (error != std::errc() || (!after.empty() && !is_blank(after.front()))) {
        throw_damaged("a whole number is missing");
    }
    rest_ = after;
    skip_blanks();
    return number;
}

}  // namespace kiln::formats::maya
