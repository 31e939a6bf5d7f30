#include "pipeline/kinds/text/sheets/country_codes.h"

#include <algorithm>
#include <map>

#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

struct OtherMeaning {
    const char* language;

    /// Whether games have this language far more often than the one whose tag the code is.
    bool is_likelier = false;
};

const std::map<std::string, OtherMeaning> kOtherMeanings{
    {"br", {"pt-BR", true}}, {"ch", {"zh"}},    {"ee", {"et", true}},     {"kr", {"ko", true}},
    {"my", {"ms"}},          {"sa", {"ar"}},    {"sc", {"zh-Hans"}},      {"se", {"sv", true}},
    {"si", {"sl"}},          {"uk", {"en-GB"}}, {"tw", {"zh-Hant", true}}};

/// Counts the language's letters, except ASCII's, which placeholders bring into any text.
std::size_t count_own_letters(const std::string& language, std::string_view texts) {
    std::u32string letters = usual_letters(language);
    std::ranges::sort(letters);
    std::size_t count = 0;
    while (!texts.empty()) {
        const char32_t letter = take_character(texts);
        count += letter > 0x7f && std::ranges::binary_search(letters, letter) ? 1 : 0;
    }
    return count;
}

}  // namespace

bool is_ambiguous_code(std::string_view code) { return kOtherMeanings.contains(canonical(code)); }

CodeReading read_country_code(std::string_view code, std::string_view texts) {
    const std::string tag = canonical(code);
    const OtherMeaning& other = kOtherMeanings.at(tag);
    const std::size_t for_tag = count_own_letters(tag, texts);
    const std::size_t for_other = count_own_letters(other.language, texts);
    if (for_tag != for_other) {
        return {for_tag > for_other ? tag : other.language};
    }
    // A country's code is written in capitals, and plain ASCII is no Ukrainian or Burmese.
    const bool looks_like_other =
        code != tag && has_ink(texts) && script_of(other.language) == "Latn";
    return other.is_likelier || looks_like_other ? CodeReading{other.language, true}
                                                 : CodeReading{tag};
}

}  // namespace kiln::pipeline
