#include "pipeline/kinds/text/quality/stems.h"

#include <unicode/normalizer2.h>

#include <algorithm>

#include "pipeline/kinds/text/quality/words.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A shorter stem counts only at the start of a word, since it lies within too many by chance.
constexpr std::size_t kShortestInnerStem = 3;

/// Besides vowels, these are the soft signs and the feminine endings of Arabic and Hebrew.
constexpr std::u32string_view kEndingLetters = U"aeiouyаеиоуыэюяіїєьъαεηιουωσةה";

bool is_ending_letter(char32_t letter) {
    return kEndingLetters.find(letter) != std::u32string_view::npos;
}

/// These are the accents of Latin, Greek and Cyrillic, and the vowels of Hebrew and Arabic.
bool is_accent(char32_t it) {
    return (it >= 0x300 && it <= 0x36f) || (it >= 0x591 && it <= 0x5bd) ||
           (it >= 0x64b && it <= 0x65f);
}

char32_t base_letter(char32_t letter) {
    constexpr std::u32string_view kOdd = U"ıłøךםןףץ";
    constexpr std::u32string_view kPlain = U"iloכמנפצ";
    if (letter < 0x80 || letter >= 0x2000) {
        return letter;
    }
    if (const std::size_t at = kOdd.find(letter); at != std::u32string_view::npos) {
        return kPlain[at];
    }
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString parts;
    const icu::Normalizer2* nfd = icu::Normalizer2::getNFDInstance(status);
    return nfd->getDecomposition(static_cast<UChar32>(letter), parts) != 0 ? parts.char32At(0)
                                                                           : letter;
}

/// A Japanese verb changes the kana after its kanji, and a Korean one its last syllables.
std::u32string unspaced_stem(std::u32string word) {
    const auto is_hiragana = [](char32_t it) { return it >= 0x3041 && it <= 0x309f; };
    if (!std::ranges::all_of(word, is_hiragana)) {
        while (is_hiragana(word.back())) {
            word.pop_back();
        }
    }
    for (const char32_t ending : {U'다', U'하'}) {
        word.resize(word.size() - (word.size() > 1 && word.back() == ending ? 1 : 0));
    }
    return word;
}

std::vector<std::u32string> stems_of_word(std::u32string word) {
    if (is_unspaced(word.front()) || is_unspaced(word.back())) {
        return {unspaced_stem(std::move(word))};
    }
    word.erase(0, word.size() > 4 && word.starts_with(U"ال") ? 2 : 0);
    const std::size_t shortest = word.size() > 3 ? kShortestInnerStem : 2;
    while (word.size() > shortest && is_ending_letter(word.back())) {
        word.pop_back();
    }
    // The last consonant may change, and the longest words have endings of two.
    const std::size_t size = word.size();
    std::vector<std::u32string> stems{
        word.substr(0, size - (size > 4 ? 1 : 0) - (size > 6 ? 1 : 0))};
    if (size > 2 && is_ending_letter(word[size - 2])) {
        // A vowel comes and goes: "замок", "замка".
        stems.push_back(word.substr(0, size - 2) + word.back());
    } else if (size > 2) {
        for (const char32_t vowel : std::u32string_view(U"eoео")) {
            stems.push_back(word.substr(0, size - 1) + vowel + word.back());
        }
    }
    return stems;
}

bool has_stem(std::u32string_view text, std::u32string_view stem) {
    const bool may_be_inside = stem.size() >= kShortestInnerStem || is_unspaced(stem[0]);
    for (auto at = text.find(stem); at != std::u32string_view::npos; at = text.find(stem, at + 1)) {
        if (may_be_inside || at == 0 || text[at - 1] == ' ' || is_unspaced(text[at - 1])) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::u32string loose_letters(std::string_view text) {
    const std::string folded = fold_case(text);
    std::u32string letters;
    for (std::string_view rest = folded; !rest.empty();) {
        if (const char32_t character = take_character(rest); !is_accent(character)) {
            letters += is_word_character(character) ? base_letter(character) : U' ';
        }
    }
    return letters;
}

Stems::Stems(std::string_view term) {
    const std::u32string letters = loose_letters(term);
    std::vector<std::u32string> words(1);
    for (const char32_t letter : letters) {
        if (letter == ' ') {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    // Articles and prepositions change their whole form: "de", "du", "des".
    const auto is_short = [](const std::u32string& it) {
        return it.empty() || (it.size() <= 3 && !is_unspaced(it[0]));
    };
    const bool has_long_word = !std::ranges::all_of(words, is_short);
    for (const std::u32string& word : words) {
        if (!word.empty() && (!has_long_word || !is_short(word))) {
            words_.push_back(stems_of_word(word));
        }
    }
}

bool Stems::are_in(std::u32string_view text) const {
    return std::ranges::all_of(words_, [&](const std::vector<std::u32string>& stems) {
        return std::ranges::any_of(stems, [&](const auto& it) { return has_stem(text, it); });
    });
}

}  // namespace kiln::pipeline
