#pragma once

#include <stdexcept>
#include <string>

namespace kiln::formats {

/// The bytes are not valid in their format. The message is for whoever made the file: it gives the
/// cause and the fix, and leaves the file's name to the caller.
class FormatError : public std::runtime_error {
public:
    explicit FormatError(const std::string& message, int line = 0)
        : std::runtime_error(message), line_(line) {}

    /// Returns the line of the error, counted from 1, or 0 if the format has no lines.
    int line() const { return line_; }

private:
    int line_;
};

/// Throws the `FormatError` for a truncated file.
[[noreturn]] inline void throw_cut_short() {
    throw FormatError("the file is cut short; copy or save it again");
}

/// Throws the `FormatError` for a damaged file, with the cause in parentheses.
[[noreturn]] inline void throw_damaged(const std::string& cause, int line = 0) {
    throw FormatError("the file is damaged or cut short (" + cause + "); copy or save it again",
                      line);
}

}  // namespace kiln::formats
