#include "pipeline/kinds/text/sheets/language_names.h"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "formats/bytes/take_until.h"
#include "pipeline/kinds/text/grammar/cldr.h"
#include "pipeline/names/language_tag.h"
#include "pipeline/names/unicode.h"

namespace kiln::pipeline {
namespace {

using NameWords = std::span<const std::string>;

/// The keys are names as `joined` gives them.
using NameTable = std::map<std::string, std::string>;

constexpr std::size_t kMostNameWords = 12;

/// Returns the words in lower case and without accents. Each Han character is a word, and a capital
/// after a small letter starts one, as in Unity's "ChineseSimplified".
std::vector<std::string> words_of_name(const icu::UnicodeString& name) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::UnicodeString text =
        icu::Normalizer2::getNFKDInstance(status)->normalize(name, status);
    std::vector<std::string> words;
    UChar32 last = ' ';
    for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const UChar32 letter = text.char32At(at);
        if ((U_GET_GC_MASK(letter) & U_GC_M_MASK) != 0) {
            continue;
        }
        if (u_isalnum(letter) != 0) {
            if (u_isalnum(last) == 0 || (u_islower(last) != 0 && u_isupper(letter) != 0) ||
                u_hasBinaryProperty(letter, UCHAR_IDEOGRAPHIC) != 0) {
                words.emplace_back();
            }
            append_character(words.back(), static_cast<char32_t>(u_tolower(letter)));
        }
        last = letter;
    }
    return words;
}

std::string joined(NameWords words) {
    std::string name;
    for (const std::string& word : words) {
        name += word;
    }
    return name;
}

/// Adds names that have a space between them.
void add_names(NameTable& table, const std::string& value, std::string_view names) {
    while (!names.empty()) {
        const std::string_view name = formats::take_until(names, ' ');
        table.emplace(joined(words_of_name(icu::UnicodeString::fromUTF8(name))), value);
    }
}

NameTable table_of(std::initializer_list<std::pair<const char*, const char*>> rows) {
    NameTable table;
    for (const auto& [value, names] : rows) {
        add_names(table, value, names);
    }
    return table;
}

/// The names that CLDR lacks, and the codes of countries and of ISO 639-2 that people head columns
/// with. A code that is also a language's tag is for `read_country_code`.
const NameTable& customary_names() {
    static const NameTable kNames =
        table_of({{"ar", "ara عربي"},
                  {"be", "by"},
                  {"bn", "bengali"},
                  {"cs", "cz cze ces česky"},
                  {"da", "dk dan"},
                  {"de", "ger deu"},
                  {"el", "gr gre"},
                  {"en", "eng"},
                  {"en-GB", "gb british"},
                  {"en-US", "us"},
                  {"es", "sp spa esp castellano castilian"},
                  {"es-419", "latam"},
                  {"es-MX", "mx mexican"},
                  {"fa", "farsi ir"},
                  {"fi", "fin"},
                  {"fil", "tagalog ph"},
                  {"fr", "fre fra"},
                  {"he", "heb il"},
                  {"hu", "hun"},
                  {"id", "bahasa-indonesia"},
                  {"it", "ita"},
                  {"ja", "jp jpn jap"},
                  {"kk", "kz"},
                  {"ko", "koreana kor"},
                  {"ms", "bahasa-melayu bahasa-malaysia malaysian"},
                  {"nb", "bokmål"},
                  {"nl", "dut nld"},
                  {"nl-BE", "flemish vlaams"},
                  {"nn", "nynorsk"},
                  {"pl", "pol"},
                  {"pt", "por"},
                  {"pt-BR", "brazilian ptbr ptb"},
                  {"ru", "rus"},
                  {"sl", "slovene"},
                  {"sr", "rs srpski"},
                  {"sv", "swe"},
                  {"tr", "tur"},
                  {"uk", "ua ukr"},
                  {"vi", "vn"},
                  {"zh", "mandarin chi zho 汉语 漢語"},
                  {"zh-Hans", "schinese cn chs zhs zhcn 简体 简中"},
                  {"zh-Hant", "tchinese tc cht zht zhtw 繁體 繁体 繁中"},
                  {"zh-HK", "hk"}});
    return kNames;
}

/// The words for scripts and regions that are not CLDR's names of regions. Some words add nothing.
const NameTable& customary_qualifiers() {
    static const NameTable kQualifiers =
        table_of({{"", "text translation language do standard mandarin"},
                  {"Hans", "simplified simple simp hans chs sc 简体 簡體 简"},
                  {"Hant", "traditional trad hant cht tc 繁體 繁体 正體 繁"},
                  {"Latn", "latin latinica latn"},
                  {"Cyrl", "cyrillic ћирилица cyrl"},
                  {"419",
                   "419 latam la latin-america latin-american latinoamérica latinoamericano latino "
                   "américa-latina hispanoamérica south-america"},
                  {"AT", "austrian"},
                  {"AU", "australian"},
                  {"BR", "brazilian brasileiro brasil"},
                  {"CA", "canadian canadien québec"},
                  {"CH", "swiss"},
                  {"CN", "china prc 中国"},
                  {"ES", "castilian"},
                  {"EU", "european europe europeu europeo europa eu iberian"},
                  {"GB", "british uk great-britain"},
                  {"HK", "hong-kong 香港"},
                  {"MX", "mexican mexicano"},
                  {"TW", "taiwanese 台灣 臺灣"},
                  {"US", "american usa"}});
    return kQualifiers;
}

std::set<std::string> named_language_codes() {
    std::set<std::string> codes;
    for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
        if (parse_language(*code) == *code) {
            codes.insert(*code);
        }
    }
    for (int index = 0; index < uloc_countAvailable(); ++index) {
        const std::string_view name = uloc_getAvailable(index);
        codes.emplace(name.substr(0, name.find('_')));
    }
    codes.insert({"scn", "sco", "szl", "tok"});
    return codes;
}

NameTable cldr_language_names(bool is_english) {
    static const std::set<std::string> kCodes = named_language_codes();
    NameTable table;
    for (const std::string& code : kCodes) {
        const icu::Locale locale = icu_locale(code);
        icu::UnicodeString text;
        locale.getDisplayLanguage(is_english ? icu::Locale::getEnglish() : locale, text);
        // ICU gives the code for a name that it lacks. A column "Meta" is not in Metaʼ.
        if (const std::string name = joined(words_of_name(text));
            name != code && !name.starts_with("meta")) {
            table.emplace(name, code);
        }
    }
    return table;
}

const NameTable& english_names() {
    static const NameTable kNames = cldr_language_names(true);
    return kNames;
}

const NameTable& own_names() {
    static const NameTable kNames = cldr_language_names(false);
    return kNames;
}

/// Has the regions by their codes, and by their names in English and in one other language.
NameTable qualifiers_in(const std::string& language) {
    NameTable table = customary_qualifiers();
    for (const icu::Locale& speaker : {icu::Locale::getEnglish(), icu_locale(language)}) {
        for (const char* const* code = icu::Locale::getISOCountries(); *code != nullptr; ++code) {
            icu::UnicodeString text;
            icu::Locale("und", *code).getDisplayCountry(speaker, text);
            table.emplace(joined(words_of_name(text)), *code);
            table.emplace(canonical(*code), *code);
        }
    }
    return table;
}

/// Returns whether the qualifier agrees with the parts so far.
bool add_qualifier(const std::string& qualifier, LanguageParts& parts) {
    std::string& part = qualifier.size() == 4 ? parts.script : parts.region;
    if (qualifier == "EU") {
        static const NameTable kHomelands{{"es", "ES"}, {"fr", "FR"}, {"pt", "PT"}};
        const auto homeland = kHomelands.find(parts.language);
        return homeland != kHomelands.end() && add_qualifier(homeland->second, parts);
    }
    // "Spanish (Latin)" is not about letters.
    if (qualifier == "Latn" && parts.language == "es") {
        return add_qualifier("419", parts);
    }
    part = part.empty() ? qualifier : part;
    return qualifier.empty() || part == qualifier;
}

/// Returns whether all the words are scripts and regions, which it adds to the parts.
bool add_qualifiers(NameWords words, LanguageParts& parts) {
    const NameTable table = words.empty() ? NameTable() : qualifiers_in(parts.language);
    while (!words.empty()) {
        std::size_t count = words.size();
        while (count > 0 && !table.contains(joined(words.first(count)))) {
            --count;
        }
        // "German (de)" and "Japanese JA" say the language twice.
        const bool repeats = count <= 1 && words[0] == parts.language;
        if (!repeats &&
            (count == 0 || !add_qualifier(table.at(joined(words.first(count))), parts))) {
            return false;
        }
        words = words.subspan(std::max<std::size_t>(count, 1));
    }
    return true;
}

/// Tries each run of words as the language, the longest first, and the rest as its qualifiers.
std::optional<std::string> find_language_among(NameWords words, const NameTable& names) {
    for (std::size_t count = words.size(); count > 0; --count) {
        for (std::size_t first = 0; first + count <= words.size(); ++first) {
            const auto found = names.find(joined(words.subspan(first, count)));
            if (found == names.end()) {
                continue;
            }
            LanguageParts parts = split_language(found->second);
            if (add_qualifiers(words.first(first), parts) &&
                add_qualifiers(words.subspan(first + count), parts)) {
                return parts.tag();
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> language_in_words(std::string_view text) {
    const std::vector<std::string> words = words_of_name(icu::UnicodeString::fromUTF8(text));
    if (words.empty() || words.size() > kMostNameWords) {
        return std::nullopt;
    }
    for (const auto table : {customary_names, english_names, own_names}) {
        if (std::optional<std::string> language = find_language_among(words, table())) {
            return language;
        }
    }
    return std::nullopt;
}

}  // namespace kiln::pipeline
