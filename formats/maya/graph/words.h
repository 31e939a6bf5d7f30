// A Maya ASCII file is a list of MEL statements, of which only a few kinds occur. They are read as
// data, and never run.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "formats/maya/graph/values.h"

namespace kiln::formats::maya {

/// Removes the next statement from `text`, and returns it without its semicolon. Returns nothing at
/// the end of the text.
std::optional<std::string_view> take_statement(std::string_view& text);

/// Reads one statement, or an attribute's values in any encoding. Asking for what is not there
/// throws `FormatError`, and for what is in an unknown encoding, `NeedsMaya`.
class Words {
public:
    explicit Words(std::string_view text) : rest_(text) { skip_blanks(); }
    explicit Words(const Values& values) : rest_(values.bytes), encoding_(values.encoding) {
        skip_blanks();
    }

    /// Returns whether all words are read.
    bool empty() const { return rest_.empty(); }

    /// Returns the unread text.
    std::string_view rest() const { return rest_; }

    /// Returns whether the next word is in quotes.
    bool at_string() const {
        return encoding_ == Encoding::kText ? rest_.starts_with('"')
                                            : encoding_ == Encoding::kStrings;
    }

    /// Returns whether the next word is a flag such as `-n`. A number such as `-1` is not one.
    bool at_flag() const;

    /// Reads a bare word, or what stands between a pair of quotes. Among binary integers, a word
    /// has the four bytes of one.
    std::string_view word();

    /// Reads a word and decodes its escapes. It joins a long text that is written as `("a" + "b")`.
    std::string text();

    /// Reads a number, or a boolean such as `yes` or `no`.
    double number();

    /// Reads an integer.
    std::int32_t integer();

private:
    void skip_blanks();
    std::string_view binary_word();
    double binary_number();

    std::string_view rest_;
    Encoding encoding_ = Encoding::kText;
};

}  // namespace kiln::formats::maya
