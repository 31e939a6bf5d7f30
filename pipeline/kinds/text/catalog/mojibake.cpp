// Real text is now and then UTF-8 by chance: in Windows-1252, so are the last two characters of
// „Gruß“. So characters count only if they also break the habits of writing, as a capital within a
// word or a symbol among letters does.
#include "pipeline/kinds/text/catalog/mojibake.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <functional>
#include <vector>

#include "formats/charset/charset.h"
#include "pipeline/kinds/text/grammar/characters.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

bool is_ascii_byte(char byte) { return (byte & 0x80) == 0; }
bool is_trail_byte(unsigned byte) { return byte >= 0x80 && byte < 0xc0; }

/// A code page of one byte to a character.
class NarrowPage {
public:
    NarrowPage(const std::string& encoding, std::string_view name) : name_(name) {
        for (unsigned byte = 0x80; byte <= 0xff; ++byte) {
            const std::string text =
                formats::decode_text(std::string(1, static_cast<char>(byte)), encoding);
            bytes_[to_characters(text).at(0)] = static_cast<std::uint8_t>(byte);
        }
        // Latin-1 is Windows-1252 with control characters here.
        for (unsigned byte = 0x80; byte < 0xa0; ++byte) {
            bytes_[byte] = static_cast<std::uint8_t>(byte);
        }
    }

    std::string_view name() const { return name_; }

    /// Returns 0 for ASCII, and for a character that the page lacks.
    unsigned byte_of(char32_t character) const {
        return character < bytes_.size() ? bytes_[character] : 0;
    }

    /// Removes the characters whose bytes are one character in UTF-8, and returns that, or else 0.
    char32_t take_sequence(std::string_view& text) const {
        std::string_view rest = text;
        const unsigned lead = rest.empty() ? 0 : byte_of(take_character(rest));
        if (lead < 0xc2 || lead > 0xf0) {
            return 0;
        }
        const int trails = 1 + static_cast<int>(lead >= 0xe0) + static_cast<int>(lead == 0xf0);
        char32_t character = lead & (0x3fU >> trails);
        for (int count = 0; count < trails; ++count) {
            const unsigned byte = rest.empty() ? 0 : byte_of(take_character(rest));
            if (!is_trail_byte(byte)) {
                return 0;
            }
            character = character << 6 | (byte & 0x3f);
        }
        constexpr std::array<char32_t, 3> kLeast{0x80, 0x800, 0x10000};
        if (character < kLeast.at(trails - 1)) {
            return 0;
        }
        text = rest;
        return character;
    }

private:
    std::string_view name_;
    std::vector<std::uint8_t> bytes_ = std::vector<std::uint8_t>(0x10000);
};

/// A Chinese or Japanese code page, of two bytes to a character.
class WidePage {
public:
    /// `needed` is how many garbled characters must stand in a row, to rule out chance.
    WidePage(std::string encoding, std::string_view name, std::size_t needed)
        : encoding_(std::move(encoding)), name_(name), bytes_needed_(needed * 3) {
        for (unsigned lead = kFirstLead; lead <= kLastLead; ++lead) {
            for (unsigned trail = 0x80; is_trail_byte(trail); ++trail) {
                const std::string bytes{static_cast<char>(lead), static_cast<char>(trail)};
                openers_.set(to_characters(formats::decode_text(bytes, encoding_)).at(0) & 0xffff);
            }
        }
    }

    std::string_view name() const { return name_; }

    /// Returns the start of the text, if its bytes are Chinese, Japanese or Korean characters
    /// in UTF-8. Later bytes are often lost, since not all pairs are in the page.
    std::string_view garbled_start(std::string_view text) const {
        std::string_view rest = text;
        if (!openers_[take_character(rest) & 0xffff]) {
            return {};
        }
        std::string bytes;
        for (rest = text; bytes.size() < kBytesChecked && !rest.empty();) {
            const char* start = rest.data();
            take_character(rest);
            bytes += formats::encode_text({start, rest.data()}, encoding_).value_or("?");
        }
        for (std::size_t at = 0;
             at < std::clamp(bytes.size() / 3 * 3, bytes_needed_, kBytesChecked); ++at) {
            const unsigned byte = at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
            if (at % 3 == 0 ? byte < kFirstLead || byte > kLastLead : !is_trail_byte(byte)) {
                return {};
            }
        }
        return {text.data(), rest.data()};
    }

private:
    /// At most the first three characters of a text are checked, which are nine bytes of UTF-8.
    static constexpr std::size_t kBytesChecked = 9;
    static constexpr unsigned kFirstLead = 0xe3;
    static constexpr unsigned kLastLead = 0xed;

    std::string encoding_;
    std::string_view name_;
    std::size_t bytes_needed_;
    std::bitset<0x10000> openers_;  ///< The characters with which such a text can start.
};

const std::array<NarrowPage, 4>& narrow_pages() {
    static const std::array kPages{
        NarrowPage("windows-1252", "Windows-1252"), NarrowPage("windows-1251", "Windows-1251"),
        NarrowPage("windows-1250", "Windows-1250"), NarrowPage("macintosh", "Mac Roman")};
    return kPages;
}

const std::array<WidePage, 2>& wide_pages() {
    static const std::array kPages{WidePage("windows-932", "Shift JIS", 3),
                                   WidePage("windows-936", "GBK", 2)};
    return kPages;
}

UScriptCode writing_system_of(char32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    return uscript_getScript(static_cast<UChar32>(character), &status);
}

/// Few texts have phonetic letters, lone accents or the like, so those are not what was meant.
bool is_in_common_use(char32_t character) {
    constexpr std::u32string_view kCommon = U"ƏəƠơƯưȘșȚțʻʼ";
    const bool is_rare = (character >= 0x180 && character < 0x380) ||
                         (character >= 0x460 && character < 0x490) ||
                         (character >= 0x700 && character < 0x900);
    const bool is_printed =
        u_isprint(static_cast<UChar32>(character)) != 0 || character == U'\u00ad';
    return is_printed && (!is_rare || kCommon.find(character) != std::u32string_view::npos);
}

/// The characters of a text that are not ASCII and stand together, and their neighbors.
struct Stretch {
    char32_t before = ' ';
    std::string_view characters;
    char32_t after = ' ';
};

/// Returns whether one character may follow the other in real text.
bool may_follow(char32_t first, char32_t second) {
    constexpr std::u32string_view kMarks = U"\u00a0\u00ad«»‹›„‚“”‘’…–—¡¿·•™®©°";
    const auto is_mark = [&](char32_t it) {
        return (it < 0x80 && !is_letter(it)) || kMarks.find(it) != std::u32string_view::npos;
    };
    if (is_letter(first) && is_letter(second)) {
        const bool rises = u_islower(static_cast<UChar32>(first)) != 0 &&
                           u_isupper(static_cast<UChar32>(second)) != 0;
        return !rises && writing_system_of(first) == writing_system_of(second);
    }
    constexpr std::u32string_view kOnlyOpening = U"„‚¡¿©";
    constexpr std::u32string_view kOnlyClosing = U"™®©°";
    if (is_letter(first)) {
        return is_mark(second) && kOnlyOpening.find(second) == std::u32string_view::npos;
    }
    if (is_letter(second)) {
        return is_mark(first) && kOnlyClosing.find(first) == std::u32string_view::npos;
    }
    return is_mark(first) && is_mark(second);
}

bool could_be_typed(const Stretch& stretch) {
    if (stretch.characters == "×\u00a0") {
        return true;
    }
    const std::u32string word = stretch.before + to_characters(stretch.characters) + stretch.after;
    // Garbling turns most accented letters into Ã and most signs into Â, with one more character.
    // Real words do not start so.
    if (!is_letter(word[0]) && (word[1] == U'Ã' || (word[1] == U'Â' && !is_letter(word[2])))) {
        return false;
    }
    return std::ranges::adjacent_find(word, std::not_fn(may_follow)) == word.end();
}

/// All of the stretch must be UTF-8, unless much of it is and the rest may have lost bytes.
bool is_garbled_by(const NarrowPage& page, const Stretch& stretch) {
    constexpr int kBeyondChance = 4;
    std::string_view rest = stretch.characters;
    int count = 0;
    bool is_common = false;
    while (const char32_t character = page.take_sequence(rest)) {
        is_common = is_common || is_in_common_use(character);
        ++count;
    }
    return count >= kBeyondChance || (is_common && rest.empty() && !could_be_typed(stretch));
}

std::optional<Mojibake> judge(const Stretch& stretch) {
    // Garbling leaves at least two characters, of at least two bytes each.
    if (stretch.characters.size() < 4) {
        return std::nullopt;
    }
    for (const NarrowPage& page : narrow_pages()) {
        if (is_garbled_by(page, stretch)) {
            return Mojibake{stretch.characters, page.name()};
        }
    }
    // Only Han characters can start a text that those pages garbled.
    if (const auto lead = static_cast<unsigned char>(stretch.characters[0]);
        lead >= 0xe4 && lead <= 0xe9) {
        for (const WidePage& page : wide_pages()) {
            if (const std::string_view start = page.garbled_start(stretch.characters);
                !start.empty()) {
                return Mojibake{start, page.name()};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Mojibake> find_mojibake(std::string_view text, std::string_view reference) {
    auto start = std::ranges::find_if_not(text, is_ascii_byte);
    while (start != text.end()) {
        const auto end = std::find_if(start, text.end(), is_ascii_byte);
        const Stretch stretch{start != text.begin() ? static_cast<char32_t>(start[-1]) : U' ',
                              {start, end},
                              end != text.end() ? static_cast<char32_t>(*end) : U' '};
        if (const std::optional<Mojibake> found = judge(stretch);
            found && reference.find(found->sample) == std::string_view::npos) {
            return found;
        }
        start = std::find_if_not(end, text.end(), is_ascii_byte);
    }
    return std::nullopt;
}

}  // namespace kiln::pipeline
