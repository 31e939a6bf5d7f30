#include "pipeline/names/language_tag.h"

#include <unicode/locid.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool is_listed(const char* const* list, std::string_view code) {
    while (*list != nullptr && *list != code) {
        ++list;
    }
    return *list != nullptr;
}

bool is_known_language(std::string_view code) {
    if (code.size() == 2) {
        return is_listed(uloc_getISOLanguages(), code);
    }
    for (int index = 0; index < uloc_countAvailable(); ++index) {
        if (uloc_getAvailable(index) == code) {
            return true;
        }
    }
    return false;
}

bool is_known_script(const char* code) {
    return *code == '\0' || u_getPropertyValueEnum(UCHAR_SCRIPT, code) != UCHAR_INVALID_CODE;
}

/// Three digits name a part of the world, as in es-419.
bool is_known_region(std::string_view code) {
    return code.size() != 2 || is_listed(uloc_getISOCountries(), code);
}

}  // namespace

std::optional<std::string> parse_language(std::string_view text) {
    constexpr std::size_t kLongestTag = std::string_view("yue-Hant-419").size();
    std::string tag(trim(text));
    std::ranges::replace(tag, '_', '-');
    if (tag.size() > kLongestTag) {
        return std::nullopt;
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::Locale locale = icu::Locale::forLanguageTag(tag, status);
    if (U_FAILURE(status) != 0 || !is_known_language(locale.getLanguage()) ||
        !is_known_script(locale.getScript()) || !is_known_region(locale.getCountry())) {
        return std::nullopt;
    }
    std::string plain = locale.getLanguage();
    for (const std::string_view part : {locale.getScript(), locale.getCountry()}) {
        plain += part.empty() ? "" : "-" + std::string(part);
    }
    // ICU also takes variants and three-letter aliases, which would make "bar" or "fin" a language.
    return plain.size() == tag.size() ? std::optional(plain) : std::nullopt;
}

bool is_within(std::string_view language, std::string_view wider) {
    return language.starts_with(wider) &&
           (language.size() == wider.size() || language[wider.size()] == '-');
}

std::vector<std::string> fallback_chain(std::string language, const std::string& source) {
    std::vector<std::string> chain;
    while (!language.empty() && language != source) {
        chain.push_back(language);
        const std::size_t dash = language.rfind('-');
        language.resize(dash == std::string::npos ? 0 : dash);
    }
    chain.push_back(source);
    return chain;
}

}  // namespace kiln::pipeline
