#include "locales.h"

#include <algorithm>

#include "kiln/id.h"
#include "kiln/layout/header.h"

namespace kiln {
namespace {

bool same(std::string_view a, std::string_view b) {
    return a.size() == b.size() && hash_name(a) == hash_name(b);
}

std::string_view take_until(std::string_view& text, std::string_view separators) {
    const std::string_view part(text.data(), std::min(text.find_first_of(separators), text.size()));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

/// gettext names a script or a variant after an `@`.
void apply_modifier(std::string_view modifier, Locale& locale) {
    if (modifier.ends_with("latin") || modifier == "iqtelif") {
        locale.script = "Latn";
    } else if (modifier == "cyrillic") {
        locale.script = "Cyrl";
    } else if (modifier == "devanagari") {
        locale.script = "Deva";
    } else if (!modifier.empty()) {
        locale.variant = modifier;
    }
    locale.variant = modifier.starts_with("ijekavian") ? "ijekavsk" : locale.variant;
}

bool lists_locale(std::string_view list, const Locale& wanted) {
    while (!list.empty()) {
        const Locale listed = parse_locale(take_word(list));
        if (same(listed.language, wanted.language) && same(listed.script, wanted.script) &&
            same(listed.region, wanted.region)) {
            return true;
        }
    }
    return false;
}

/// Returns the code under which the hints list a language: "he" for "iw".
std::string_view listed_code(const Manifest& manifest, std::string_view code) {
    for (std::size_t index = 0; index < manifest.language_count(); ++index) {
        std::string_view codes = language_hints(manifest.bytes(), index).codes;
        const std::string_view first = take_word(codes);
        if (lists_locale(codes, {.language = code})) {
            return first;
        }
    }
    return code;
}

/// Returns how well a language suits a player, by its hints. 0 is not at all, and more is better.
int hinted_suitability(const Locale& offered, const LanguageHints& hints, const Locale& wanted) {
    const bool is_same_script = same(offered.script, wanted.script);
    if (!wanted.variant.empty() && same(offered.variant, wanted.variant) &&
        same(offered.language, wanted.language) && (is_same_script || offered.script.empty())) {
        return 3 + (is_same_script ? 2 : 0) + (same(offered.region, wanted.region) ? 1 : 0);
    }
    if (lists_locale(hints.locales, wanted)) {
        return 2;
    }
    const bool takes_other_regions =
        !wanted.region.empty() &&
        lists_locale(hints.locales, {wanted.language, wanted.script, "*"});
    return takes_other_regions && !lists_locale(hints.exceptions, wanted) ? 1 : 0;
}

/// Adds the usual script to the languages that games most often ship in two.
Locale completed(Locale locale) {
    if (locale.script.empty() && same(locale.language, "zh")) {
        const bool is_traditional =
            same(locale.region, "TW") || same(locale.region, "HK") || same(locale.region, "MO");
        locale.script = is_traditional ? "Hant" : "Hans";
    } else if (locale.script.empty() && same(locale.language, "sr")) {
        locale.script = "Cyrl";
    }
    // Norwegian is nearly always Bokmål.
    locale.language = same(locale.language, "no") ? "nb" : locale.language;
    return locale;
}

/// Guesses the suitability from the tags alone, for a manifest without hints.
int guessed_suitability(const Locale& offered, const Locale& wanted) {
    const bool is_pseudo = same(offered.region, "XA") || same(offered.region, "XB");
    const bool is_same_region = same(offered.region, wanted.region);
    const bool is_other_script =
        !offered.script.empty() && !wanted.script.empty() && !same(offered.script, wanted.script);
    if (!same(offered.language, wanted.language) || (is_pseudo && !is_same_region)) {
        return 0;
    }
    // The script matters most, then the region, and a language without one beats another region's.
    int score = is_other_script ? 1 : 10;
    score += is_same_region ? 4 : 0;
    score += offered.region.empty() ? 2 : 0;
    return score + (same(offered.script, wanted.script) ? 1 : 0);
}

bool is_same_locale(const Locale& a, const Locale& b) {
    return same(a.language, b.language) && same(a.script, b.script) && same(a.region, b.region) &&
           same(a.variant, b.variant);
}

}  // namespace

Locale parse_locale(std::string_view text) {
    std::string_view modifier = text;
    text = take_until(modifier, "@");
    text = take_until(text, ".");
    Locale locale{.language = take_until(text, "-_")};
    for (bool is_past_region = false; !text.empty();) {
        std::string_view part = take_until(text, "-_");
        // Java writes zh_TW_#Hant, and Android pt-rBR.
        const bool has_mark = part.starts_with('#') || (part.size() == 3 && part[0] == 'r');
        part.remove_prefix(has_mark && !is_past_region ? 1 : 0);
        is_past_region = is_past_region || (part.size() == 1 && part != "*");
        if (!is_past_region && part.size() == 4 && part[0] > '9') {
            locale.script = part;
        } else if (!is_past_region && part.size() <= 3 && locale.region.empty()) {
            locale.region = part;
        } else {
            locale.variant = part;
        }
    }
    apply_modifier(modifier, locale);
    return locale;
}

LanguageHints language_hints(Bytes manifest, std::size_t index) {
    const auto header = layout::read_header<layout::ManifestHeader>(manifest);
    const std::uint32_t offset = layout::item(manifest, header->languages, index).hints;
    if (offset == 0) {
        return {};
    }
    const auto hints = layout::item(manifest, layout::Array<layout::LanguageHints>{offset, 1}, 0);
    return {true, view_text(manifest, hints.fallbacks), view_text(manifest, hints.codes),
            view_text(manifest, hints.locales), view_text(manifest, hints.exceptions)};
}

std::string_view take_word(std::string_view& list) { return take_until(list, " "); }

Result<std::size_t> nearest_language(const Manifest& manifest, Locale wanted) {
    Locale listed = wanted;
    listed.language = listed_code(manifest, wanted.language);
    Result<std::size_t> best = Error::kNotFound;
    int best_score = 0;
    for (std::size_t index = 0; index < manifest.language_count(); ++index) {
        const Locale offered = parse_locale(manifest.language(index).tag);
        if (is_same_locale(offered, wanted)) {
            return index;
        }
        const LanguageHints hints = language_hints(manifest.bytes(), index);
        const int score = hints.exist ? hinted_suitability(offered, hints, listed)
                                      : guessed_suitability(completed(offered), completed(wanted));
        if (score > best_score) {
            best = index;
            best_score = score;
        }
    }
    return best;
}

}  // namespace kiln
