// A Maya ASCII file is a list of MEL statements, of which only a few kinds occur. They are read as
// data, and never run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace kiln::formats::maya {

/// Removes the next statement from `text`, and gives it without its semicolon. Nothing at the end.
std::optional<std::string_view> take_statement(std::string_view& text);

/// Reads one statement. Asking for what is not there throws `FormatError`.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) { skip_blanks(); }

    bool empty() const { return rest_.empty(); }
    std::string_view rest() const { return rest_; }
    bool at_string() const { return rest_.starts_with('"'); }

    /// Such as `-n`, but not `-1`.
    bool at_flag() const;

    /// Bare, or what stands between a pair of quotes.
    std::string_view word();

    /// The same with its escapes undone. A long one is written in pieces: `("a" + "b")`.
    std::string text();

    /// Also `yes`, `no` and their like.
    double number();
    std::int32_t integer();

private:
    void skip_blanks();

    std::string_view rest_;
};

}  // namespace kiln::formats::maya
