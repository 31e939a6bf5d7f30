// Both levels use the usual greedy match, which goes back only to the last star and so cannot take
// exponential time. fnmatch has no `**`, and takes `?` for a byte unless the locale is set.
#include "pipeline/names/glob.h"

#include <algorithm>
#include <optional>

#include "pipeline/names/glob_alternatives.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr auto kNone = std::string_view::npos;

bool is_in_set(std::string_view set, char32_t character) {
    const bool negated = set.size() > 1 && (set[0] == '!' || set[0] == '^');
    set.remove_prefix(negated ? 1 : 0);
    bool found = false;
    while (!set.empty()) {
        const char32_t first = take_character(set);
        char32_t last = first;
        if (set.size() > 1 && set[0] == '-') {
            set.remove_prefix(1);
            last = take_character(set);
        }
        found = found || (character >= first && character <= last);
    }
    return found != negated;
}

/// The steps of a name: characters, with `*` as the star.
struct ByCharacter {
    static bool take_star(std::string_view& pattern) {
        const bool found = pattern.starts_with('*');
        pattern.remove_prefix(found ? 1 : 0);
        return found;
    }

    static void skip(std::string_view& name) { take_character(name); }

    static bool take_match(std::string_view& pattern, std::string_view& name) {
        const char32_t character = take_character(name);
        const std::size_t set_end = pattern[0] == '[' ? pattern.find(']', 2) : kNone;
        if (set_end != kNone) {
            const std::string_view set = pattern.substr(1, set_end - 1);
            pattern.remove_prefix(set_end + 1);
            return is_in_set(set, character);
        }
        const char32_t wanted = take_character(pattern);
        return wanted == '?' || wanted == character;
    }
};

template <class Units>
bool match(std::string_view pattern, std::string_view text) {
    std::optional<std::string_view> after_star;
    std::string_view after_starred_text;
    while (!text.empty()) {
        if (Units::take_star(pattern)) {
            if (pattern.empty()) {
                return true;
            }
            after_star = pattern;
            after_starred_text = text;
        } else if (pattern.empty() || !Units::take_match(pattern, text)) {
            if (!after_star) {
                return false;
            }
            Units::skip(after_starred_text);
            pattern = *after_star;
            text = after_starred_text;
        }
    }
    while (Units::take_star(pattern)) {
    }
    return pattern.empty();
}

std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(std::min(name.size() + 1, path.size()));
    return name;
}

/// The steps of a path: names, with `**` as the star.
struct ByName {
    static bool take_star(std::string_view& pattern) {
        const bool found = pattern == "**" || pattern.starts_with("**/");
        if (found) {
            take_name(pattern);
        }
        return found;
    }

    static void skip(std::string_view& path) { take_name(path); }

    static bool take_match(std::string_view& pattern, std::string_view& path) {
        return match<ByCharacter>(take_name(pattern), take_name(path));
    }
};

}  // namespace

Glob::Glob(std::string_view pattern) : alternatives_(glob_alternatives(pattern)) {}

bool Glob::matches(std::string_view path) const {
    return std::ranges::any_of(
        alternatives_, [&](const std::string& pattern) { return match<ByName>(pattern, path); });
}

bool any_matches(const std::vector<Glob>& globs, std::string_view path) {
    return std::ranges::any_of(globs, [&](const Glob& glob) { return glob.matches(path); });
}

}  // namespace kiln::pipeline
