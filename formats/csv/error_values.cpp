#include "formats/csv/error_values.h"

#include <algorithm>
#include <array>
#include <string>

namespace kiln::formats {
namespace {

/// The error values are listed in full, since a hashtag such as "#WINNING!" has the same shape. A
/// space follows each.
constexpr std::string_view kErrorValues =
    // English, which most Asian editions keep
    " #NAME? #VALUE! #REF! #DIV/0! #N/A #NUM! #NULL! #ERROR! #SPILL! #CALC! #FIELD! #BLOCKED!"
    " #CONNECT! #BUSY! #UNKNOWN! #GETTING_DATA"
    // Czech and Slovak
    " #NÁZEV? #NÁZOV? #HODNOTA! #ODKAZ! #DĚLENÍ_NULOU! #DELENIENULOU! #DELENIE_NULOU! #ČÍSLO!"
    " #NENÍ_K_DISPOZICI #NEDOSTUPNÝ #NEDOSTUPNÉ #NEPLATNÝ! #PŘESAH!"
    // Danish, Norwegian and Swedish
    " #NAVN? #NAMN? #VÆRDI! #VERDI! #VÄRDEFEL! #VÄRDE! #REFERENCE! #REFERENS! #DIVISION/0! #I/T"
    " #SAKNAS! #OGILTIGT! #NUL! #SKÄRNING! #OVERLØB! #OVERFLYT!"
    // Dutch
    " #NAAM? #WAARDE! #VERW! #DEEL/0! #DELING.DOOR.0! #N/B #GETAL! #LEEG! #OVERLOOP!"
    // Finnish
    " #NIMI? #ARVO! #VIITTAUS! #JAKO/0! #PUUTTUU! #PUUTTUU #LUKU! #TYHJÄ! #LEVITTYMINEN!"
    // French
    " #NOM? #VALEUR! #NOMBRE! #EPARS! #PROPAGATION!"
    // German
    " #WERT! #BEZUG! #NV #ZAHL! #ÜBERLAUF! #KALK!"
    // Greek
    " #ΟΝΟΜΑ? #ΟΝΟΜΑ; #ΤΙΜΗ! #ΑΝΑΦ! #ΔΙΑΙΡ./0! #ΔΙΑΙΡ/0! #Δ/Υ #ΑΡΙΘ! #ΚΕΝΟ!"
    // Hungarian
    " #NÉV? #ÉRTÉK! #HIV! #ZÉRÓOSZTÓ! #HIÁNYZIK #SZÁM! #NULLA! #KITÖLTÉS!"
    // Italian and Portuguese
    " #NOME? #VALORE! #VALOR! #RIF! #N/D #N/DISP #NÚM! #NULLO! #NULO! #ESPANSIONE! #DESPEJAR!"
    // Polish
    " #NAZWA? #ARG! #ADR! #DZIEL/0! #N/D! #LICZBA! #ZERO! #PUSTE! #ROZLANIE!"
    // Russian and Ukrainian
    " #ИМЯ? #ЗНАЧ! #ЗНАЧЕН! #ССЫЛКА! #ССЫЛ! #ДЕЛ/0! #Н/Д #ЧИСЛО! #ПУСТО! #ПЕРЕНОС! #ВЫЧИСЛ!"
    " #ІМ'Я? #НАЗВА? #ДІЛ/0!"
    // Slovene and Croatian
    " #IME? #NAZIV? #VREDN! #VRIJEDNOST! #SKLIC! #DEL/0! #DIJ/0! #N/V #ŠTEV! #BROJ!"
    // Spanish
    " #¿NOMBRE? #NOMBRE? #¡VALOR! #¡REF! #¡DIV/0! #¡NUM! #¡NULO! #¡DESBORDAMIENTO!"
    // Turkish
    " #AD? #DEĞER! #BAŞV! #SAYI/0! #BÖL/0! #YOK #SAYI! #BOŞ! #TAŞMA! ";

/// LibreOffice's own errors are this word, a colon, and a number from 501 to 540.
constexpr auto kErrorWords = std::to_array<std::string_view>(
    {"Err",     "Err ",   "Err\u00a0", "Fehler", "Errore", "Erro",  "Fout", "Fel",
     "Feil",    "Fejl",   "Virhe",     "Hiba",   "Hata",   "Chyba", "Błąd", "Ошибка",
     "Помилка", "Σφάλμα", "エラー",    "错误",   "錯誤",   "오류"});

bool is_numbered_error(std::string_view field) {
    constexpr std::size_t kNumberSize = 4;
    if (field.size() <= kNumberSize || field[field.size() - kNumberSize] != ':') {
        return false;
    }
    const std::string_view word = field.substr(0, field.size() - kNumberSize);
    const std::string_view number = field.substr(word.size() + 1);
    return number.find_first_not_of("0123456789") == std::string_view::npos && number >= "501" &&
           number <= "540" && std::ranges::count(kErrorWords, word) > 0;
}

}  // namespace

bool is_error_value(std::string_view field) {
    if (!field.starts_with('#')) {
        return is_numbered_error(field);
    }
    return field.find(' ') == std::string_view::npos &&
           kErrorValues.find(std::string(field) + ' ') != std::string_view::npos;
}

}  // namespace kiln::formats
