#include "pipeline/kinds/text/quality/words.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <array>

#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/kinds/text/placeholders/scanning.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

struct CharacterRange {
    char32_t first;
    char32_t last;
};

constexpr auto kUnspacedRanges = std::to_array<CharacterRange>({
    {0x0e00, 0x109f},   // Thai, Lao, Tibetan and Myanmar
    {0x1780, 0x17ff},   // Khmer
    {0x3005, 0x9fff},   // Kana and Han
    {0xac00, 0xd7af},   // Hangul
    {0xf900, 0xfaff},   // Han's compatibility forms
    {0x20000, 0x3ffff}  // Rare Han
});

constexpr std::size_t kCharactersInUnspacedWord = 3;

/// "kiln.toml", "/help" and "max_hp" are not translated.
bool is_like_code(std::string_view piece) {
    for (std::size_t at = 0; at + 1 < piece.size(); ++at) {
        const bool joins = piece[at] == '.' || piece[at] == '_' || piece[at] == '@';
        const bool follows_word = at > 0 && is_ascii_letter(piece[at - 1]);
        if (joins && follows_word && is_ascii_letter(piece[at + 1])) {
            return true;
        }
    }
    return piece.starts_with('/') || piece.starts_with('{') || piece.ends_with('}') ||
           piece.starts_with("--") || piece.find("://") != std::string_view::npos;
}

void add_unspaced_words(std::string_view run, std::vector<std::string_view>& words) {
    while (!run.empty()) {
        words.push_back(first_characters(run, kCharactersInUnspacedWord));
        run.remove_prefix(words.back().size());
    }
}

void add_plain_words(std::string_view piece, std::vector<std::string_view>& words) {
    for (std::string_view word = take_word(piece); !word.empty(); word = take_word(piece)) {
        if (is_unspaced(first_character(word)) || is_unspaced(last_character(word))) {
            add_unspaced_words(word, words);
        } else if (count_characters(word) > 1 && std::ranges::none_of(word, is_digit)) {
            words.push_back(word);
        }
    }
}

}  // namespace

bool is_word_character(char32_t character) {
    if (character < 0x80) {
        const auto byte = static_cast<char>(character);
        return is_ascii_letter(byte) || is_digit(byte);
    }
    return (U_GET_GC_MASK(static_cast<UChar32>(character)) &
            (U_GC_L_MASK | U_GC_M_MASK | U_GC_ND_MASK)) != 0;
}

bool is_unspaced(char32_t character) {
    return std::ranges::any_of(kUnspacedRanges, [&](CharacterRange it) {
        return character >= it.first && character <= it.last;
    });
}

bool is_capital(char32_t character) { return u_isupper(static_cast<UChar32>(character)) != 0; }

char32_t first_character(std::string_view text) { return text.empty() ? 0 : take_character(text); }

char32_t last_character(std::string_view text) {
    std::size_t start = text.size();
    while (start > 0 && U8_IS_TRAIL(text[start - 1])) {
        --start;
    }
    return start == 0 ? 0 : first_character(text.substr(start - 1));
}

std::string_view take_word(std::string_view& text) {
    const char* start = text.data();
    for (std::string_view rest = text; !rest.empty(); text = rest) {
        if (is_word_character(take_character(rest))) {
            continue;
        }
        if (start != text.data()) {
            break;
        }
        start = rest.data();
    }
    return {start, text.data()};
}

std::vector<std::string_view> plain_words(std::string_view text) {
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const std::string_view piece = text.substr(0, text.find_first_of(" \n"));
        text.remove_prefix(std::min(piece.size() + 1, text.size()));
        if (!is_like_code(piece)) {
            add_plain_words(piece, words);
        }
    }
    return words;
}

std::string fold_case(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string folded;
    icu::StringByteSink sink(&folded);
    icu::Normalizer2::getNFKCCasefoldInstance(status)->normalizeUTF8(0, text, sink, nullptr,
                                                                     status);
    return folded;
}

}  // namespace kiln::pipeline
