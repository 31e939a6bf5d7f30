#include "pipeline/kinds/text/quality/copy_check.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>

#include "pipeline/kinds/text/quality/prose.h"
#include "pipeline/kinds/text/quality/words.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

/// A text in capitals with at least this many words is a sentence, and not a name.
constexpr std::size_t kWordsOfAShout = 4;

constexpr std::size_t kShortestWord = 3;

struct WordUse {
    bool is_common = false;  ///< A source text has it without a capital.
    bool stays = false;
};

using WordUses = tsl::robin_map<std::string, WordUse>;

struct CopiedText {
    const TranslatedText* text = nullptr;
    std::vector<std::string> words;  ///< Canonical.
    bool is_shouted = false;
    bool is_like_a_name = true;  ///< Each word has a capital.
};

bool is_copy(const TranslatedText& text) {
    return std::ranges::count(text.source_rows, text.own->text, &Row::text) > 0;
}

/// Many countries' keyboards have these in English.
bool is_keyboard_key(std::string_view text) {
    constexpr std::array kKeys{"caps lock", "num lock",     "page down",
                               "page up",   "print screen", "scroll lock"};
    return std::ranges::count(kKeys, canonical(text)) > 0;
}

/// Calls `note` for each word of a typed text that is among `uses`, and is no tag's name.
template <class Note>
void note_words(std::string_view text, WordUses& uses, const Note& note) {
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view word = take_word(rest);
        const char before = word.data() == text.data() ? ' ' : *(word.data() - 1);
        if (std::string_view("{<[%/$.").find(before) == std::string_view::npos) {
            if (const auto found = uses.find(canonical(word)); found != uses.end()) {
                note(word, found.value());
            }
        }
    }
}

CopiedText read_copy(const TranslatedText& text, const Glossary& glossary, const TagRules& rules,
                     WordUses& uses) {
    const std::string prose = ProseReader(*text.source, rules).read(text.own->text);
    const bool has_small_letters =
        std::ranges::any_of(prose, [](char it) { return it >= 'a' && it <= 'z'; });
    CopiedText copy{&text};
    for (const std::string_view word :
         plain_words(is_keyboard_key(prose) ? "" : std::string_view(prose))) {
        // Such a word is often a code, a unit or an acronym.
        if (word.size() < kShortestWord ||
            (has_small_letters && is_capital(last_character(word)))) {
            continue;
        }
        WordUse& use = uses[copy.words.emplace_back(canonical(word))];
        use.is_common = use.is_common || !is_capital(first_character(word));
        copy.is_like_a_name = copy.is_like_a_name && is_capital(first_character(word));
    }
    copy.is_shouted = copy.words.size() >= kWordsOfAShout && !has_small_letters;
    for (const GlossaryTerm* term : glossary.find_terms(prose)) {
        for (const std::string& form : term->forms) {
            for (const std::string_view word : plain_words(form)) {
                std::erase(copy.words, canonical(word));
            }
        }
    }
    return copy;
}

bool has_words_to_translate(const CopiedText& copy, const WordUses& uses) {
    const auto count = std::ranges::count_if(copy.words, [&](const std::string& word) {
        const WordUse& use = uses.at(word);
        return (use.is_common || copy.is_shouted) && !use.stays;
    });
    const auto size = std::ssize(copy.words);
    return count >= 3 || (copy.is_like_a_name ? count == size : count * 2 >= size);
}

}  // namespace

std::vector<QualityWarning> find_copies(std::span<const TranslatedText> texts,
                                        const Catalog& catalog, const Glossary& glossary,
                                        const TagRules& rules) {
    const std::string& source = catalog.grammars.back().language;
    if (is_within(catalog.language, split_language(source).language)) {
        return {};
    }
    WordUses uses;
    std::vector<CopiedText> copies;
    for (const TranslatedText& text : texts) {
        if (is_copy(text)) {
            copies.push_back(read_copy(text, glossary, rules, uses));
        }
    }
    std::erase_if(copies, [&](const CopiedText& it) {
        return it.words.size() < 2 || (it.words.size() == 2 && it.is_like_a_name &&
                                       script_of(catalog.language) == script_of(source));
    });
    for (const TranslatedText& text : copies.empty() ? texts.first(0) : texts) {
        note_words(text.source->text, uses, [](std::string_view word, WordUse& use) {
            use.is_common = use.is_common || !is_capital(first_character(word));
        });
        note_words(is_copy(text) ? "" : text.own->text, uses,
                   [](std::string_view, WordUse& use) { use.stays = true; });
    }
    std::vector<QualityWarning> warnings;
    for (const CopiedText& copy : copies) {
        if (has_words_to_translate(copy, uses)) {
            warnings.push_back(
                {*copy.text, Code::kTextCopied, "this is a copy of the source text"});
        }
    }
    return warnings;
}

}  // namespace kiln::pipeline
