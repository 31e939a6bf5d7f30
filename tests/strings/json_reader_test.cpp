#include <gtest/gtest.h>

#include "kiln/gettext.h"
#include "tests/strings/read_strings.h"

namespace kiln::testing {
namespace {

using pipeline::Counting;

TEST(Json, JoinsNestedKeysAndReportsWhatIsNoText) {
    const ReadStrings read("de.json", R"({"$schema": "x", "a.b": "Flach", // A comment
        "menu": {"tips": ["Eins", {"x": "Zwei"}],
        "width": 3, "none": null},
        "": "Ohne"})");
    EXPECT_EQ(read.texts(),
              (TextsByLabel{{"a.b", "Flach"}, {"menu.tips.0", "Eins"}, {"menu.tips.1.x", "Zwei"}}));
    EXPECT_EQ(read.row("menu.tips.0").row, 2U);
    EXPECT_EQ(read.outcome(), "de entry-ignored:3 entry-ignored:3 entry-ignored:4");
}

TEST(Json, PluralKeysBecomeFormsOnlyWhereTheyAreASet) {
    const ReadStrings read("en.json",
                           R"({"key_zero": "None", "key_one": "A key", "key_other": "Keys",
        "lap_ordinal_one": "st", "lap_ordinal_two": "nd", "lap_ordinal_other": "th",
        "axe": "Axe", "axe_plural": "Axes", "bow": {"one": "Bow", "other": "Bows"},
        "sex_male": "M", "sex_other": "X", "step_one": "1", "step_two": "2",
        "tip_0": "{{count}} a", "tip_1": "b", "size": {"one": "1", "other": "2", "big": "3"}})");
    EXPECT_EQ(read.texts(), (TextsByLabel{{"key#0", "None"},
                                          {"key#one", "A key"},
                                          {"key#other", "Keys"},
                                          {"lap#one", "st"},
                                          {"lap#two", "nd"},
                                          {"lap#other", "th"},
                                          {"axe#one", "Axe"},
                                          {"axe#other", "Axes"},
                                          {"bow#one", "Bow"},
                                          {"bow#other", "Bows"},
                                          {"sex_male", "M"},
                                          {"sex_other", "X"},
                                          {"step_one", "1"},
                                          {"step_two", "2"},
                                          {"tip_0", "{{count}} a"},
                                          {"tip_1", "b"},
                                          {"size.one", "1"},
                                          {"size.other", "2"},
                                          {"size.big", "3"}}));
    EXPECT_EQ(read.row("key#one").dialect.counting, Counting::kCardinal);
    EXPECT_EQ(read.row("key#one").exact_id, gettext_id("key"));
    EXPECT_EQ(read.row("lap#two").dialect.counting, Counting::kOrdinal);
    EXPECT_EQ(read.row("sex_other").dialect.counting, Counting::kNone);
}

TEST(Json, AMessageWithItsOwnPluralKeepsAKeyThatEndsInOther) {
    const std::string message = "and {count, plural, other {# more}}";
    EXPECT_EQ(ReadStrings("en.json", R"({"and_other": ")" + message + "\"}").texts(),
              (TextsByLabel{{"and_other", message}}));
}

TEST(Json, ATranslationHasThePluralSetsOfItsSource) {
    const Files source{{"en/ui.json", R"({"key_one": "a", "key_other": "b", "misc_other": "c",
        "axe": "d", "axe_plural": "e", "tip_0": "f", "tip_1": "g", "tip_2": "h"})"}};
    EXPECT_EQ(
        ReadStrings("ja/ui.json", R"({"key_other": "b", "misc_other": "c", "axe_0": "d"})", source)
            .texts(),
        (TextsByLabel{{"key#other", "b"}, {"misc_other", "c"}, {"axe#other", "d"}}));
    EXPECT_EQ(ReadStrings("cs/ui.json",
                          R"({"axe_0": "1", "axe_1": "2", "axe_2": "5", "tip_0": "f"})", source)
                  .texts(),
              (TextsByLabel{{"axe#one", "1"},
                            {"axe#few", "2"},
                            {"axe#many", "5"},
                            {"axe#other", "5"},
                            {"tip_0", "f"}}));
    EXPECT_EQ(
        ReadStrings("sl/ui.json", R"({"axe_0": "5", "axe_1": "1", "axe_2": "2", "axe_3": "3"})",
                    source)
            .texts(),
        (TextsByLabel{{"axe#one", "1"}, {"axe#two", "2"}, {"axe#few", "3"}, {"axe#other", "5"}}));
    EXPECT_EQ(
        ReadStrings("lv/ui.json", R"({"axe_0": "1", "axe_1": "2", "axe_2": "0"})", source).texts(),
        (TextsByLabel{{"axe#one", "1"}, {"axe#other", "2"}, {"axe#zero", "0"}}));
}

TEST(Json, WithoutItsSourceATranslationGoesByItsOwnKeys) {
    EXPECT_EQ(
        ReadStrings("ja.json", R"({"key_other": "a", "sex_male": "b", "sex_other": "c"})").texts(),
        (TextsByLabel{{"key#other", "a"}, {"sex_male", "b"}, {"sex_other", "c"}}));
    EXPECT_EQ(ReadStrings("fr.json", R"({"key_one": "clé", "key_other": "clés"})").texts(),
              (TextsByLabel{{"key#one", "clé"}, {"key#many", "clés"}, {"key#other", "clés"}}));
    EXPECT_EQ(ReadStrings("ru.json", R"({"key_one": "a", "key_other": "b"})").texts(),
              (TextsByLabel{{"key#one", "a"}, {"key#other", "b"}}));
}

TEST(Json, AKeyWithoutAnEndingBelongsToItsSet) {
    const ReadStrings read("en.json", R"({"key": "A key", "key_other": "{{count}} keys"})");
    EXPECT_EQ(read.texts(), (TextsByLabel{{"key", "A key"}, {"key#other", "{{count}} keys"}}));
    EXPECT_EQ(read.row("key").dialect.counting, Counting::kCardinal);
}

TEST(Json, AnOrdinalBesideACardinalKeepsItsOwnKey) {
    EXPECT_EQ(
        ReadStrings("en.json", R"({"lap_one": "a", "lap_other": "b", "lap_ordinal_other": "c"})")
            .texts(),
        (TextsByLabel{{"lap#one", "a"}, {"lap#other", "b"}, {"lap_ordinal#other", "c"}}));
}

TEST(Json, ChromeAndFormatJsKeepEachTextInAnObject) {
    const ReadStrings chrome("_locales/de/messages.json",
                             R"({"hi": {"message": "$$5 für $WHO$, $x$",
        "description": "Note", "placeholders": {"who": {"content": "$1"}}}})");
    EXPECT_EQ(chrome.texts(), (TextsByLabel{{"hi", "$$5 für $1, $x$"}}));
    EXPECT_EQ(chrome.row("hi").notes, "Note");
    const ReadStrings formatjs("en.json", R"({"hi": {"defaultMessage": "Hi"}})");
    EXPECT_TRUE(formatjs.row("hi").dialect.stated.has(pipeline::Syntax::kIcu));
    EXPECT_EQ(ReadStrings("en.json", R"({"error": {"title": "Oh", "message": "No"}})").texts(),
              (TextsByLabel{{"error.title", "Oh"}, {"error.message", "No"}}));
}

TEST(Json, ATextBesideAMessageIsReadOrReported) {
    const ReadStrings nested("en.json", R"({"error": {"message": "No", "keys": {"ok": "OK"}}})");
    EXPECT_EQ(nested.texts(), (TextsByLabel{{"error.keys.ok", "OK"}, {"error.message", "No"}}));

    const ReadStrings chrome("en.json", R"({"a": {"message": "A"}, "b": {"message": "B"},
        "c": {"message": "C", "title": "Oh"}})");
    EXPECT_EQ(chrome.texts(), (TextsByLabel{{"a", "A"}, {"b", "B"}, {"c", "C"}}));
    EXPECT_EQ(chrome.outcome(), "en entry-ignored:2");
}

TEST(Json, TextsUnderTheKeysOfChromeAreNotTakenForDescriptions) {
    const ReadStrings read("en.json",
                           R"({"login": {"message": "In", "placeholders": {"at": "Mail"}},
        "save": {"message": "Saved", "file": {"open": "Open"}}})");
    EXPECT_EQ(read.texts(), (TextsByLabel{{"login.message", "In"},
                                          {"login.placeholders.at", "Mail"},
                                          {"save.file.open", "Open"},
                                          {"save.message", "Saved"}}));
}

TEST(Json, AnEntryWithoutAMessageIsReportedAndChangesNoOtherLabel) {
    for (const std::string odd : {R"({"message": null})", R"({"description": "x"})", R"("Flat")"}) {
        const ReadStrings read("en.json", R"({"a": {"message": "A"}, "b": {"message": "B"},
            "c": )" + odd + "}");
        EXPECT_EQ(read.texts(), (TextsByLabel{{"a", "A"}, {"b", "B"}})) << odd;
        EXPECT_EQ(read.outcome(), "en entry-ignored:2") << odd;
    }
    const ReadStrings few("en.json", R"({"b": {},
        "a": {"message": "$X$", "placeholders": {"x": {"content": "A"}}}})");
    EXPECT_EQ(few.texts(), (TextsByLabel{{"a", "A"}}));
}

TEST(Json, ADefaultMessageKeepsItsLabelBesideOtherTexts) {
    const ReadStrings read("en.json", R"({"a": {"defaultMessage": "Hi", "meta": {"team": "ui"}}})");
    EXPECT_EQ(read.texts(), (TextsByLabel{{"a", "Hi"}}));
    EXPECT_EQ(read.outcome(), "en entry-ignored:1");
}

TEST(Json, ATranslationOfMessagesGetsTheLabelsOfItsSource) {
    const std::string german = R"({"error": {"message": "Nein"}})";
    const auto beside = [&](const char* source) {
        return ReadStrings("de.json", german, {{"en.json", source}}).texts();
    };
    EXPECT_EQ(beside(R"({"error": {"message": "No", "title": "Oh"}})"),
              (TextsByLabel{{"error.message", "Nein"}}));
    EXPECT_EQ(beside(R"({"error": {"message": "No"}, "quit": "Quit"})"),
              (TextsByLabel{{"error.message", "Nein"}}));
    EXPECT_EQ(beside(R"({"error": {"message": "No"}})"), (TextsByLabel{{"error", "Nein"}}));
    EXPECT_EQ(beside(R"({"error": "No"})"), (TextsByLabel{{"error", "Nein"}}));
}

TEST(Json, OneFileMayHoldSeveralLanguages) {
    const ReadStrings read("all.json",
                           R"({"en": {"translation": {"go": "Go"}}, "pt_BR": {"go": "Vá"}})");
    EXPECT_EQ(read.texts("en"), (TextsByLabel{{"go", "Go"}}));
    EXPECT_EQ(read.texts("pt-BR"), (TextsByLabel{{"go", "Vá"}}));
    EXPECT_EQ(ReadStrings("de.json", R"({"de": {"go": "Los"}})").texts(),
              (TextsByLabel{{"go", "Los"}}));
    EXPECT_EQ(
        ReadStrings("de/names.json", R"({"en": {"a": "Englisch"}, "fr": {"a": "F"}})").outcome(),
        "de");
}

TEST(Json, OneFileMayHoldEachKeysTextsByLanguage) {
    const ReadStrings read("all.json",
                           R"({"go": {"en": "Go", "de": "Los"}, "ui": {"a": {"en": "A"}}})");
    EXPECT_EQ(read.texts("en"), (TextsByLabel{{"go", "Go"}, {"ui.a", "A"}}));
    EXPECT_EQ(read.texts("de"), (TextsByLabel{{"go", "Los"}}));
}

TEST(Arb, AMessageIsOneRowWithItsDescription) {
    const ReadStrings read("app.arb", R"({"@@locale": "pt_BR", "@n_one": {"description": "Note"},
        "n_one": "{n, plural, =1{a} other{b}}", "n_other": "c", "size": 3})");
    EXPECT_EQ(read.texts("pt-BR"),
              (TextsByLabel{{"n_one", "{n, plural, =1{a} other{b}}"}, {"n_other", "c"}}));
    EXPECT_EQ(read.row("n_one").notes, "Note");
    EXPECT_TRUE(read.row("n_one").dialect.is_arb);
    EXPECT_TRUE(read.row("n_one").dialect.stated.has(pipeline::Syntax::kIcu));
    EXPECT_EQ(read.outcome(), "pt-BR entry-ignored:2");
}

}  // namespace
}  // namespace kiln::testing
