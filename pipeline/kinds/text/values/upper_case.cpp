#include "pipeline/kinds/text/values/upper_case.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/uchar.h>
#include <unicode/uniset.h>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using layout::CaseRules;

std::string to_upper_unnormalized(std::string_view text, const std::string& language) {
    std::string upper;
    icu::StringByteSink sink(&upper);
    UErrorCode status = U_ZERO_ERROR;
    icu::CaseMap::utf8ToUpper(language.c_str(), 0, text, sink, nullptr, status);
    check_icu(status);
    return upper;
}

/// Returns the capitals of a character that stands within a word, with any letters after it.
std::u32string capitals_within_word(char32_t character, const std::string& language,
                                    std::string_view after = "") {
    std::string word = "b";
    append_character(word, character);
    word += after;
    const std::string upper =
        to_nfc_keeping_ideographs(to_upper_unnormalized(word, language).substr(1));
    return to_characters(upper);
}

CaseRules rules_of(const std::string& language) {
    if (is_within(language, "el")) {
        return CaseRules::kGreek;
    }
    return is_within(language, "lt") ? CaseRules::kLithuanian : CaseRules::kNone;
}

/// Greek capitals change too, since they lose their accents.
icu::UnicodeSet letters_that_change(CaseRules rules) {
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeSet letters;
    letters.applyIntPropertyValue(UCHAR_CHANGES_WHEN_UPPERCASED, 1, status);
    if (rules == CaseRules::kGreek) {
        letters.addAll(icu::UnicodeSet(u"[[:Greek:]&[:Letter:]]", status));
    }
    check_icu(status);
    return letters;
}

void add_to_ranges(char32_t letter, char32_t capital, std::vector<layout::CaseRange>& ranges) {
    const auto offset = static_cast<std::int32_t>(capital - letter);
    if (!ranges.empty() && ranges.back().offset == offset) {
        layout::CaseRange& last = ranges.back();
        const std::uint32_t distance = letter - last.first;
        if (last.count == 1 && distance <= 2) {
            last.step = static_cast<std::uint16_t>(distance);
        }
        if (distance == std::uint32_t{last.count} * last.step) {
            ++last.count;
            return;
        }
    }
    ranges.push_back({.first = letter, .count = 1, .offset = offset});
}

}  // namespace

std::string to_upper(std::string_view text, const std::string& language) {
    return to_nfc_keeping_ideographs(to_upper_unnormalized(text, language));
}

std::u32string capitals_of(std::u32string_view characters, const std::string& language) {
    std::u32string capitals;
    for (const char32_t character : characters) {
        const bool has_case =
            u_hasBinaryProperty(static_cast<UChar32>(character), UCHAR_CASED) != 0;
        capitals +=
            has_case ? capitals_within_word(character, language) : std::u32string{character};
    }
    const bool has_greek = capitals.find_first_of(U"ΗΙΥ") != std::u32string::npos;
    return has_greek && rules_of(language) == CaseRules::kGreek ? capitals + U"ΉΪΫ" : capitals;
}

PackedUpperCase compile_upper_case(const std::string& language) {
    PackedUpperCase table{.rules = rules_of(language)};
    const icu::UnicodeSet letters = letters_that_change(table.rules);
    for (int range = 0; range < letters.getRangeCount(); ++range) {
        for (char32_t letter = letters.getRangeStart(range);
             letter <= static_cast<char32_t>(letters.getRangeEnd(range)); ++letter) {
            const std::u32string capitals = capitals_within_word(letter, language);
            if (capitals.size() > 1) {
                layout::CaseExpansion& expansion = table.expansions.emplace_back(letter);
                capitals.copy(expansion.upper.data(), expansion.upper.size());
            } else if (capitals[0] != letter) {
                add_to_ranges(letter, capitals[0], table.ranges);
            }
            if (table.rules == CaseRules::kGreek &&
                capitals_within_word(letter, language, "ι").ends_with(U'Ϊ')) {
                table.accented_vowels.push_back(letter);
            }
        }
    }
    return table;
}

}  // namespace kiln::pipeline
