#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

/// Returns a language tag in its one spelling ("PT_br" gives "pt-BR"), or nothing if the text is
/// none. A tag is a language, then a script and a region if need be.
///
/// Nearly any three letters are some language's code ("all", "art", "map"), so three letters count
/// only where CLDR has data for that language.
std::optional<std::string> parse_language(std::string_view text);

/// Returns whether `language` is `wider`, or one of its regions or scripts.
bool is_within(std::string_view language, std::string_view wider);

/// Returns the language, then those that it falls back to: "pt-BR", "pt", and last the source.
std::vector<std::string> fallback_chain(std::string language, const std::string& source);

}  // namespace kiln::pipeline
