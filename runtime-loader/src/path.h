#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace kiln {

/// How often opening a folder is tried. A build that is published during one attempt can make it
/// fail, and the next attempt then opens that build.
inline constexpr int kOpenAttempts = 8;

/// Returns whether a name has no folder in it, so that a manifest cannot send a game to a file
/// elsewhere.
inline bool is_plain_file_name(std::string_view name) {
    constexpr std::string_view kSeparators("/\\:\0", 4);
    return !name.empty() && name.find_first_of(kSeparators) == std::string_view::npos;
}

/// The path of a file in a folder, with a terminator.
class Path {
public:
    /// The folder may be empty.
    Path(std::string_view folder, std::string_view file)
        : fits_(folder.size() + 1 + file.size() < text_.size()) {
        if (fits_) {
            char* end = std::copy(folder.begin(), folder.end(), text_.data());
            if (!folder.empty()) {
                *end++ = '/';
            }
            std::copy(file.begin(), file.end(), end);
        }
    }

    /// Returns whether it was short enough. It is empty otherwise.
    bool fits() const { return fits_; }

    const char* c_str() const { return text_.data(); }

private:
    std::array<char, 4096> text_{};
    bool fits_;
};

}  // namespace kiln
