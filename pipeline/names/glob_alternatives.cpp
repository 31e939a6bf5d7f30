#include "pipeline/names/glob_alternatives.h"

#include <algorithm>
#include <stdexcept>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

constexpr std::size_t kMaxAlternatives = 1024;

void expand_braces(const std::string& pattern, std::vector<std::string>& alternatives) {
    const std::size_t close = pattern.find('}');
    const std::size_t open = pattern.rfind('{', close);
    if (open == std::string::npos && close == std::string::npos) {
        alternatives.push_back(pattern);
        return;
    }
    if (open == std::string::npos || close == std::string::npos) {
        throw std::invalid_argument("its { and } do not pair up");
    }
    for (std::size_t start = open + 1; start <= close;) {
        if (alternatives.size() >= kMaxAlternatives) {
            throw std::invalid_argument("it has more than 1,024 alternatives");
        }
        const std::size_t end = pattern.find_first_of(",}", start);
        const std::string choice = pattern.substr(start, end - start);
        expand_braces(pattern.substr(0, open) + choice + pattern.substr(close + 1), alternatives);
        start = end + 1;
    }
}

/// People write `**.png` for `**/*.png`, and `ui/` for `ui/**`.
std::string spell_out(std::string pattern) {
    for (std::size_t at = pattern.find("**"); at != std::string::npos;
         at = pattern.find("**", at + 2)) {
        const bool starts_name = at == 0 || pattern[at - 1] == '/';
        if (starts_name && at + 2 < pattern.size() && pattern[at + 2] != '/') {
            pattern.insert(at + 2, "/*");
        }
    }
    return pattern.ends_with('/') ? pattern + "**" : pattern;
}

}  // namespace

std::vector<std::string> glob_alternatives(std::string_view pattern) {
    std::vector<std::string> alternatives;
    expand_braces(canonical(pattern), alternatives);
    std::ranges::transform(alternatives, alternatives.begin(), spell_out);
    return alternatives;
}

}  // namespace kiln::pipeline
