#include "locales.h"

#include <algorithm>

#include "kiln/id.h"

namespace kiln {
namespace {

bool same(std::string_view a, std::string_view b) { return hash_name(a) == hash_name(b); }

std::string_view take_part(std::string_view& text) {
    const std::string_view part(text.data(), std::min(text.find_first_of("-_"), text.size()));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

/// These are the languages that games ship in two scripts.
std::string_view usual_script(const Locale& locale) {
    if (same(locale.language, "zh")) {
        const bool is_traditional =
            same(locale.region, "TW") || same(locale.region, "HK") || same(locale.region, "MO");
        return is_traditional ? "Hant" : "Hans";
    }
    return same(locale.language, "sr") ? "Cyrl" : "";
}

}  // namespace

Locale parse_locale(std::string_view text) {
    const bool asks_for_latin = text.ends_with("@latin");
    text = {text.data(), std::min(text.find_first_of(".@"), text.size())};
    Locale locale{take_part(text), take_part(text), take_part(text)};
    if (locale.script.size() != 4) {
        locale.region = locale.script;
        locale.script = asks_for_latin ? "Latn" : usual_script(locale);
    }
    // Norwegian is nearly always Bokmål.
    locale.language = same(locale.language, "no") ? "nb" : locale.language;
    return locale;
}

int suitability(const Locale& offered, const Locale& wanted) {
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

}  // namespace kiln
