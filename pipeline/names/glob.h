#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// A pattern for whole paths, in any letter case. `*`, `?` and `[a-z]` stay within a folder, `**`
/// stands for any number of folders, and `{a,b}` for either.
class Glob {
public:
    /// Reads a pattern. Throws `std::invalid_argument`, with the cause.
    explicit Glob(std::string_view pattern);

    /// Returns whether the pattern matches all of `path`, which must be canonical.
    bool matches(std::string_view path) const;

private:
    std::vector<std::string> alternatives_;
};

/// Returns whether any of the patterns matches `path`, which must be canonical.
bool any_matches(const std::vector<Glob>& globs, std::string_view path);

}  // namespace kiln::pipeline
