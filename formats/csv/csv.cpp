#include "formats/csv/csv.h"

#include <algorithm>

#include "formats/bytes/format_error.h"
#include "formats/bytes/lines.h"
#include "formats/csv/error_values.h"

namespace kiln::formats {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kLineEnds = "\r\n";

/// Returns the place of the quote that closes the one at the start, or `kNone`.
std::size_t find_closing_quote(std::string_view text) {
    std::size_t quote = text.find('"', 1);
    while (quote != kNone && text.substr(quote + 1).starts_with('"')) {
        quote = text.find('"', quote + 2);
    }
    return quote;
}

std::string undouble_quotes(std::string_view text) {
    std::string field;
    for (std::size_t quote = text.find('"'); quote != kNone; quote = text.find('"')) {
        field += text.substr(0, quote + 1);
        text.remove_prefix(quote + 2);
    }
    return field += text;
}

/// A spreadsheet saves a row of hashes for a value that it cannot show.
bool is_overflow(std::string_view field) {
    return field.starts_with("###") && field.find_first_not_of('#') == kNone;
}

/// What the quotes around a whole tab-separated field are, if the field would not need them.
enum class SpareQuotes { kQuoting, kText };

class CsvReader {
public:
    CsvReader(std::string_view text, CsvDialect dialect, SpareQuotes spare_quotes)
        : text_(text), rest_(text), dialect_(dialect), spare_quotes_(spare_quotes) {}

    Worksheet read() {
        while (!rest_.empty()) {
            read_row();
        }
        sheet_.separator = dialect_.separator;
        return std::move(sheet_);
    }

    /// Returns whether the file has shown that its writer does not quote.
    bool is_unquoted() const { return has_speech_ && !has_quoting_; }

private:
    void read_row() {
        place_ = {place_.row + 1, 0};
        for (bool more = true; more;) {
            ++place_.column;
            if (place_.row > kLastCell.row || place_.column > kLastCell.column) {
                fail(rest_, "the file has more rows or columns than a spreadsheet holds; split it");
            }
            read_cell();
            more = rest_.starts_with(dialect_.separator);
            ends_rows_with_crlf_ = more ? ends_rows_with_crlf_ : rest_.starts_with(kLineEnds);
            const std::size_t end_size = !more && ends_rows_with_crlf_ ? 2 : 1;
            rest_.remove_prefix(std::min(end_size, rest_.size()));
            rest_.remove_prefix(more && dialect_.is_spaced && rest_.starts_with(' ') ? 1 : 0);
        }
        sheet_.row_widths.push_back(place_.column);
        widest_row_ = std::max(widest_row_, place_.column);
    }

    void read_cell() {
        const bool is_plain = !rest_.starts_with('"');
        const bool quotes_anywhere = dialect_.is_godot && dialect_.separator != '\t';
        std::string field = quotes_anywhere ? take_godot_field() : take_field();
        const bool is_error = is_error_value(field) || (is_plain && is_overflow(field));
        sheet_.add({place_, is_error ? CellType::kError : CellType::kText, std::move(field)});
    }

    bool ends_field(char letter) const {
        return letter == dialect_.separator || letter == '\n' || letter == '\r';
    }

    std::string take_field() {
        const bool is_quoted =
            rest_.starts_with('"') && (dialect_.separator != '\t' || is_quoted_between_tabs());
        return is_quoted ? take_quoted() : std::string(take_plain());
    }

    std::string_view take_plain() {
        const auto end = std::ranges::find_if(rest_, [&](char it) { return ends_field(it); });
        const std::string_view field(rest_.begin(), end);
        rest_.remove_prefix(field.size());
        return field;
    }

    /// Removes a quote, the one that closes it, and what lies between them.
    std::string take_within_quotes() {
        const std::size_t close = find_closing_quote(rest_);
        if (close == kNone) {
            fail(rest_,
                 "a quote opens a cell here and is never closed; save it from a spreadsheet");
        }
        std::string field = undouble_quotes(rest_.substr(1, close - 1));
        rest_.remove_prefix(close + 1);
        return field;
    }

    std::string take_quoted() {
        const std::string_view start = rest_;
        std::string field = take_within_quotes();
        if (take_plain().find_first_not_of(' ') != kNone) {
            fail(start,
                 "a cell goes on after its closing quote; put the whole cell in quotes, and "
                 "double each quote within it");
        }
        return field;
    }

    /// Godot would let a stray quote swallow rows. Here only a quote at a field's start may close
    /// on another line, and then at a field's end.
    std::string take_godot_field() {
        std::string field;
        while (!rest_.empty() && !ends_field(rest_[0])) {
            if (rest_[0] != '"') {
                field += rest_[0];
                rest_.remove_prefix(1);
            } else if (closes_on_its_line()) {
                field += take_within_quotes();
            } else if (field.find_first_not_of(' ') == kNone) {
                field += take_quoted();
            } else {
                field += take_plain();
            }
        }
        return field;
    }

    bool closes_on_its_line() const {
        const std::size_t close = find_closing_quote(rest_);
        return close != kNone && rest_.substr(0, close).find_first_of(kLineEnds) == kNone;
    }

    /// Returns whether the quote at the start of a tab-separated field quotes that field. It may be
    /// part of the text instead, as in speech.
    bool is_quoted_between_tabs() {
        const std::size_t close = find_closing_quote(rest_);
        const std::size_t next = close == kNone ? kNone : rest_.find_first_not_of(' ', close + 1);
        const bool is_whole = close != kNone && (next == kNone || ends_field(rest_[next]));
        const std::string_view inside = rest_.substr(1, close - 1);
        if (!is_whole || holds_rows(inside)) {
            has_speech_ = true;
            return false;
        }
        const bool needs_quotes = inside.find_first_of("\"\t\r\n") != kNone;
        has_quoting_ = has_quoting_ || needs_quotes || place_.row == 1;
        return needs_quotes || spare_quotes_ == SpareQuotes::kQuoting;
    }

    /// Returns whether the text between two quotes reads as rows of the file, as when a speech goes
    /// on over several. Excel ends rows with CR LF, and a line within a cell with LF alone.
    bool holds_rows(std::string_view inside) const {
        const std::size_t line_end = inside.find_first_of(kLineEnds);
        if (line_end == kNone || (ends_rows_with_crlf_ && inside[line_end] == '\n')) {
            return false;
        }
        const auto tabs = std::ranges::count(inside.substr(0, line_end), '\t');
        if (place_.column + tabs > widest_row_) {
            return false;
        }
        const auto ends_label = [](char before, char it) {
            return it == '\t' && static_cast<unsigned char>(before) > ' ';
        };
        const std::string_view below = inside.substr(line_end);
        return inside.find('"') == kNone &&
               std::ranges::adjacent_find(below, ends_label) != below.end();
    }

    [[noreturn]] void fail(std::string_view at, const std::string& message) const {
        std::string before(text_.data(), at.data());
        normalize_line_ends(before);
        throw FormatError(message, 1 + static_cast<int>(std::ranges::count(before, '\n')));
    }

    std::string_view text_;
    std::string_view rest_;
    CsvDialect dialect_;
    SpareQuotes spare_quotes_;
    Worksheet sheet_;
    CellPlace place_;
    std::uint32_t widest_row_ = 0;
    bool ends_rows_with_crlf_ = false;
    bool has_speech_ = false;   ///< A field starts with a quote that does not quote it.
    bool has_quoting_ = false;  ///< A field has quotes that can be nothing but quoting.
};

}  // namespace

Worksheet read_csv(std::string_view text, CsvDialect dialect) {
    CsvReader reader(text, dialect, SpareQuotes::kQuoting);
    Worksheet sheet = reader.read();
    if (reader.is_unquoted()) {
        sheet = CsvReader(text, dialect, SpareQuotes::kText).read();
    }
    return sheet;
}

}  // namespace kiln::formats
