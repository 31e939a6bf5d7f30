#include "upper_case.h"

#include <algorithm>

#include "utf8.h"

namespace kiln {
namespace {

using layout::CaseExpansion;
using layout::CaseRange;
using layout::CaseRules;

constexpr char32_t kDotAbove = 0x307;
constexpr char32_t kDialytika = 0x308;
constexpr char32_t kEta = 0x397;
constexpr char32_t kEtaWithTonos = 0x389;
constexpr char32_t kIota = 0x399;
constexpr char32_t kUpsilon = 0x3a5;

bool is_greek(char32_t character) {
    return (character >= 0x386 && character <= 0x3ce) ||
           (character >= 0x1f00 && character <= 0x1ffc);
}

/// Returns whether a word continues across a character, such as an apostrophe.
bool is_within_word(char32_t character) {
    return is_among(U"'.:\u00ad\u00b7\u2018\u2019", character);
}

bool holds(const CaseRange& range, char32_t character) {
    const char32_t distance = character - range.first;
    return range.step > 0 && distance % range.step == 0 && distance / range.step < range.count;
}

char32_t single_capital(std::span<const CaseRange> ranges, char32_t character) {
    const auto after = std::partition_point(
        ranges.begin(), ranges.end(), [&](const CaseRange& it) { return it.first <= character; });
    const bool is_mapped = after != ranges.begin() && holds(after[-1], character);
    return is_mapped ? character + static_cast<char32_t>(after[-1].offset) : character;
}

const CaseExpansion* find_expansion(std::span<const CaseExpansion> all, char32_t character) {
    const auto found = std::partition_point(
        all.begin(), all.end(), [&](const CaseExpansion& it) { return it.character < character; });
    return found != all.end() && found->character == character ? &*found : nullptr;
}

struct GreekMarks {
    bool has_accent = false;
    bool has_dialytika = false;
};

/// Removes the combining marks that follow a Greek letter.
GreekMarks take_greek_marks(std::string_view& text) {
    GreekMarks marks;
    for (std::string_view ahead = text; !ahead.empty(); text = ahead) {
        const char32_t mark = take_utf8(ahead);
        const bool is_accent = is_among(U"\u0300\u0301\u0302\u0303\u0311\u0342\u0344", mark);
        const bool is_dialytika = mark == kDialytika || mark == 0x344;
        if (!is_accent && !is_dialytika && !is_among(U"\u0304\u0306\u0313\u0314\u0343", mark)) {
            break;
        }
        marks = {marks.has_accent || is_accent, marks.has_dialytika || is_dialytika};
    }
    return marks;
}

}  // namespace

void UpperCaseSink::add_text(std::string_view text) {
    char32_t previous = 0;
    while (!text.empty()) {
        const char32_t character = take_utf8(text);
        // Lithuanian writes the dot of an accented i as a mark, which a capital lacks.
        const bool is_own_dot = rules_.context == CaseRules::kLithuanian &&
                                character == kDotAbove && is_among(U"ij\u012f", previous);
        if (rules_.context == CaseRules::kGreek) {
            add_greek(character, text);
        } else if (!is_own_dot) {
            add_capital(character);
        }
        previous = character;
    }
    next_.add_text({bytes_.data(), size_});
    size_ = 0;
}

void UpperCaseSink::add_capital(char32_t character) {
    const CaseExpansion* expansion = find_expansion(rules_.expansions, character);
    if (expansion == nullptr) {
        append(single_capital(rules_.ranges, character));
        return;
    }
    for (const char32_t capital : expansion->upper) {
        if (capital != 0) {
            append(capital);
        }
    }
}

/// Capitals have no accents. Two dots then keep apart the vowels that the accent did, as in ΜΑΪΟΣ,
/// and only the word ή keeps its accent.
void UpperCaseSink::add_greek(char32_t letter, std::string_view& rest) {
    const GreekMarks marks = is_greek(letter) ? take_greek_marks(rest) : GreekMarks();
    const char32_t capital = single_capital(rules_.ranges, letter);
    const bool is_vowel = is_among(U"\u0391\u0395\u0397\u0399\u039f\u03a5\u03a9", capital);
    const bool is_accented =
        (marks.has_accent && is_vowel) ||
        std::binary_search(rules_.accented_vowels.begin(), rules_.accented_vowels.end(), letter);
    const bool takes_dots = capital == kIota || capital == kUpsilon;
    const bool has_dots = marks.has_dialytika || (takes_dots && follows_accent_);
    if (capital == kEta && is_accented && !follows_letter_ && !starts_with_letter(rest)) {
        append(kEtaWithTonos);
    } else if (has_dots && takes_dots) {
        append(capital == kIota ? 0x3aa : 0x3ab);
    } else {
        add_capital(letter);
    }
    if (has_dots && !takes_dots) {
        append(kDialytika);
    }
    follows_accent_ = is_accented && !has_dots;
    if (!is_within_word(letter)) {
        follows_letter_ = has_case(letter);
    }
}

bool UpperCaseSink::starts_with_letter(std::string_view text) const {
    while (!text.empty()) {
        if (const char32_t character = take_utf8(text); !is_within_word(character)) {
            return has_case(character);
        }
    }
    return false;
}

bool UpperCaseSink::has_case(char32_t character) const {
    const auto has_letter = [&](const CaseRange& it) {
        return holds(it, character) || holds(it, character - static_cast<char32_t>(it.offset));
    };
    return is_greek(character) || find_expansion(rules_.expansions, character) != nullptr ||
           std::any_of(rules_.ranges.begin(), rules_.ranges.end(), has_letter);
}

void UpperCaseSink::append(char32_t character) {
    if (size_ + kLongestUtf8 > bytes_.size()) {
        next_.add_text({bytes_.data(), size_});
        size_ = 0;
    }
    size_ += put_utf8(character, bytes_.data() + size_);
}

}  // namespace kiln
