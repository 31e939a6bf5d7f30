#pragma once

#include <string_view>

namespace kiln {

/// The parts of a language tag or a POSIX locale, in the letter case that they were given in.
struct Locale {
    std::string_view language;
    std::string_view script;  ///< For Chinese and Serbian, the usual one if none was given.
    std::string_view region;
};

/// Takes "pt-BR", "zh-Hant-TW" and "sr_RS.UTF-8@latin".
Locale parse_locale(std::string_view text);

/// How well a language of the game suits a player. 0 is not at all, and more is better.
int suitability(const Locale& offered, const Locale& wanted);

}  // namespace kiln
