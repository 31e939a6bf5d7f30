#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "pipeline/kinds/text/quality/glossary.h"
#include "pipeline/kinds/text/quality/number_check.h"
#include "pipeline/kinds/text/quality/prose.h"
#include "pipeline/kinds/text/quality/punctuation_check.h"
#include "pipeline/kinds/text/sheets/strings_file.h"
#include "tests/project/project.h"
#include "tests/strings/po_file.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

struct TextPair {
    std::string source;
    std::string translation;
    std::string language = "de";
};

using TextPairs = std::vector<TextPair>;

std::string as_prose(const std::string& text) {
    const pipeline::TagRules rules;
    return pipeline::ProseReader({.text = text}, rules).read(text);
}

TEST(Quality, ReadsATextWithoutMarkupAndPlaceholders) {
    EXPECT_EQ(as_prose("<red>Hi</red> <player>&#33;"), "Hi \ufffc!");
    EXPECT_EQ(as_prose("[color=#123]%1$d[/color] of {0}<br>[Enter]"), "\ufffc of \ufffc\n[Enter]");
}

TEST(Quality, FindsAChangedNumber) {
    for (const TextPair& it : TextPairs{{"Deal 3 damage", "5 Schaden"},
                                        {"Gain 20%", "获得2%"},
                                        {"1.5 seconds", "15 Sekunden"},
                                        {"Costs 1,000", "Kostet 100"},
                                        {"Costs 250 gold", "Kostet Gold"},
                                        {"Level 12", "المستوى ١٣"}}) {
        EXPECT_TRUE(pipeline::may_change_a_number(it.source, it.translation)) << it.source;
        EXPECT_TRUE(pipeline::find_changed_number(it.source, it.translation)) << it.source;
    }
}

TEST(Quality, TakesANumberInAnyLanguagesSpelling) {
    for (const TextPair& it : TextPairs{{"1,234.50 gold", "1\u00a0234,5 золота"},
                                        {"Level 125", "المستوى ١٢٥"},
                                        {"Level 125", "レベル１２５"},
                                        {"+.25%", "+0,25 %"},
                                        {"50,000 points", "5万点"},
                                        {"50% more", "１．５倍"},
                                        {"20% less", "Mal 0,8"},
                                        {"1/2 point", "0,5 Punkte"},
                                        {"In the 15th century", "1400-luvulla"},
                                        {"Bet 10k", "Setze 10000"},
                                        {"Year 363", "三六三年"},
                                        {"Within 2 tiles", "W zasięgu dwóch pól"},
                                        {"Win 1 of three", "Gewinne eins von 3"},
                                        {"On 12/31/2025", "Am 31.12.2025"},
                                        {"At 8 PM", "Um 20 Uhr"}}) {
        EXPECT_EQ(pipeline::find_changed_number(it.source, it.translation), std::nullopt);
    }
}

TEST(Quality, TellsAnyTwoAmountsApartWhateverTheirSeparators) {
    std::mt19937 random(7);
    const auto spell = [](unsigned cents, const char* group, const char* point) {
        return fmt::format("= {}{}{:03}{}{:02} $", cents / 100'000, group, cents / 100 % 1000,
                           point, cents % 100);
    };
    for (int round = 0; round < 500; ++round) {
        const auto cents = static_cast<unsigned>(100'000 + random() % 90'000'000);
        const auto other = static_cast<unsigned>(cents + 1 + random() % 999);
        const char* group = std::array{".", " ", "\u202f", "'", ""}[round % 5];
        const std::string source = spell(cents, ",", ".");
        EXPECT_FALSE(pipeline::find_changed_number(source, spell(cents, group, ","))) << source;
        EXPECT_TRUE(pipeline::find_changed_number(source, spell(other, group, ","))) << source;
    }
}

bool loses_mark(const TextPair& it) {
    return pipeline::may_lose_closing_mark(it.source, it.translation) &&
           pipeline::find_lost_mark(as_prose(it.source), as_prose(it.translation),
                                    pipeline::mark_habit_of(it.language));
}

TEST(Quality, KnowsHowLanguagesEndASentence) {
    for (const TextPair& it : TextPairs{{"Game saved.", "Spiel gespeichert"},
                                        {"<b>Run!</b>", "<b>Lauf</b>"},
                                        {"Hello, <player>!", "Hallo, <player>"},
                                        {"Name:", "名前", "ja"},
                                        {"Loading...", "Chargement", "fr"},
                                        {"It broke. Try again.", "坏了。请重试", "zh-Hans"}}) {
        EXPECT_TRUE(loses_mark(it)) << it.source;
    }
    for (const TextPair& it : TextPairs{{"Are you sure?", "Σίγουρα;", "el"},
                                        {"Are you sure?", "هل أنت متأكد؟", "ar"},
                                        {"Are you sure?", "本当ですか", "ja"},
                                        {"Game saved.", "सहेजा गया।", "hi"},
                                        {"Game saved.", "บันทึกเกมแล้ว", "th"},
                                        {"Game saved.", "已保存", "zh"},
                                        {"Say \"go\".", "Sag „los.“"},
                                        {"Damage Mult.", "Schadensfaktor"},
                                        {"Turns left: %d.", "Züge: %d"}}) {
        EXPECT_FALSE(loses_mark(it)) << it.translation;
    }
}

TEST(Quality, MissesAParagraphButNotAWrap) {
    EXPECT_TRUE(pipeline::find_lost_break("It broke.\nTry again.", "Kaputt. Noch einmal."));
    EXPECT_TRUE(pipeline::find_lost_break("Sword\nShield", "Schwert Schild"));
    EXPECT_FALSE(pipeline::find_lost_break("You come to the\nTower.", "Du kommst zum Turm."));
    EXPECT_FALSE(pipeline::find_lost_break("Stop!\nGo.", "Halt!$Los."));
    EXPECT_FALSE(pipeline::find_lost_break("A ball and\nan exit", "Ball und Ausgang"));
    EXPECT_FALSE(pipeline::find_lost_break("One.\n\nTwo.\n", "Eins.\nZwei."));
}

TEST(Quality, WarnsAtTheCellAndKeepsTheText) {
    const Project project(kTags, {{"strings/game.csv", R"(Label,en,de,en-GB
Hit,Deal 3 damage,5 Schaden,
Door,Open the door,Open the door,Open the door
Name,Grim Hollow,Grim Hollow,
Okay,OK,OK,
Loan,fair play,fair play,
Uses,We like fair play,Wir mögen fair play,
Quit1,Leave the game now,Spiel jetzt verlassen,
Quit2,Leave the game now,Spiel jetzt beenden,
Quit3,Leave the game now,Spiel jetzt verlassen!,
Open1,Open,Offen,
Open2,Open,Öffnen,
Keys#one,1 key for 25,Ein Schlüssel für 25,
Keys#other,<count> keys for 25,<count> Schlüssel für 35,
Lines,"Stop.
Go.",Halt. Los.,
Saved,Game saved.,Spiel gespeichert,
)"}});
    const Build build = project.build();
    EXPECT_EQ(build.status, 0);
    EXPECT_THAT(build.faults,
                UnorderedElementsAre(
                    "number-differs strings/game.csv:C2", "text-copied strings/game.csv:C3",
                    "text-inconsistent strings/game.csv:C9", "number-differs strings/game.csv:C14",
                    "break-lost strings/game.csv:C15", "punctuation-lost strings/game.csv:C16"));
    EXPECT_THAT(build.messages, HasSubstr("type number-differs in the column Dismissed"));
    EXPECT_EQ(project.texts("de").at("Hit"), "5 Schaden");
}

TEST(Quality, IsDismissedInTheRowInTheSourceOrInTheSettings) {
    const Project project(
        "[dismissed]\nnumber-differs = ['E*']\nfr.number-differs = ['A']\n",
        {{"strings/en.csv",
          "Label,Text,Dismissed\nA,25,\nB,26,\nC,27,\nD,28,number-differs\nE,29,\n"},
         {"strings/de.csv",
          "Label,Text,Dismissed\nA,1,x\nB,1,Number-Differs\nC,1,break-lost\n"
          "D,1,\nE,1,\n"},
         {"strings/fr.json", R"({"A": "1", "B": "1", "C": "27", "D": "1", "E": "1"})"},
         {"strings/it.txt", "# ignore-number-differs\nA:\n1\nB:\n26\nC:\n27\nD:\n1\nE:\n1\n"}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, UnorderedElementsAre("number-differs strings/de.csv:B4",
                                                   "number-differs strings/fr.json"));
    EXPECT_THAT(build.messages, HasSubstr("number-differs under [dismissed] in kiln.toml"));
}

TEST(Quality, FollowsGettextsContextsAndWeblatesFlags) {
    const Project project(
        "", {{"strings/de.po",
              po_file(po_entry("Take it all back", "Nimm alles zurück", "\nmsgctxt \"items\"") +
                      po_entry("Take it all back", "Widerrufe alles", "\nmsgctxt \"words\"") +
                      po_entry("the long road", "the long road", "\n#, ignore-same") +
                      po_entry("It is over.", "Es ist aus", "\n# ignore-end-stop") +
                      po_entry("It is late.", "Es ist spät",
                               "\n#, ignore-same\n# No mark; correct it, or if it is right, add "
                               "ignore-end-stop"))}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("punctuation-lost strings/de.po"));
    EXPECT_THAT(build.messages, HasSubstr("the flag or the comment ignore-end-stop"));
}

TEST(Quality, ExportsShowTermsAndCarryDismissals) {
    const Project project("",
                          {{"strings/en.json", R"({"A": "25 swords", "B": "the long road"})"},
                           {"strings/de.json", R"({"A": "35 Schwerter", "B": "the long road"})"},
                           {"strings/glossary.csv", "Term,de,Notes\nsword,Schwert,One-handed\n"}});
    project.kiln({"strings", "export", "de", "-o", "sent", "--format", "xml"});
    const std::string workbook = project.read("sent/de.xml");
    EXPECT_THAT(workbook, HasSubstr(">Dismissed<"));
    EXPECT_THAT(workbook, HasSubstr("type text-copied in the column Dismissed"));
    EXPECT_THAT(workbook, HasSubstr(">sword: Schwert (One-handed)<"));

    project.kiln({"strings", "export", "de", "-o", "sent", "--format", "po"});
    std::string po = project.read("sent/de.po");
    EXPECT_THAT(po, HasSubstr("#. sword: Schwert (One-handed)\n"));
    project.write_source("strings/de.po", po.insert(po.find("msgctxt \"B\""), "#, ignore-same\n"));
    project.remove("assets/strings/de.json");
    EXPECT_THAT(project.build().faults, ElementsAre("number-differs strings/de.po"));

    // The second export replaces the first only if that reads back as it was written.
    project.kiln({"strings", "export", "de", "-o", "sent", "--format", "po"});
    project.kiln({"strings", "export", "de", "-o", "sent", "--format", "po"});
    EXPECT_THAT(project.read("sent/de.po"), HasSubstr("#, ignore-same\n"));
    project.kiln({"strings", "export", "de", "-o", "sent", "--format", "xml"});
    project.rename("sent/de.xml", "assets/strings/de.xml");
    project.remove("assets/strings/de.po");
    EXPECT_THAT(project.build().faults, ElementsAre("number-differs strings/de.xml:C3"));
}

pipeline::Glossary glossary_of_one(const std::string& term, const std::string& translation) {
    const std::vector<pipeline::GlossaryRow> rows{{term, {{"de", translation}}}};
    return {rows, "de", "en"};
}

TEST(Glossary, MatchesWholeWordsAndTheLongestTermFirst) {
    const std::vector<pipeline::GlossaryRow> rows{{"fire"},       {"ice fire"}, {"fire opal ring"},
                                                  {"art"},        {"wolf"},     {"ruby"},
                                                  {"jar of ink"}, {"魔法"},     {"C++"}};
    const pipeline::Glossary glossary(rows, "de", "en");
    EXPECT_EQ(glossary.list_terms("Start the party in C"), "");
    EXPECT_EQ(glossary.list_terms("FIRE! Wolves' rubies, fire"), "fire\nwolf\nruby");
    EXPECT_EQ(glossary.list_terms("Ice fire-opal rings"), "fire opal ring");
    EXPECT_EQ(glossary.list_terms("Ice. Fire"), "fire");
    EXPECT_EQ(glossary.list_terms("Jars of ink in c++"), "jar of ink\nC++");
    EXPECT_EQ(glossary.list_terms("黒魔法のartを"), "魔法\nart");
}

TEST(Glossary, LetsATranslationInflectItsTerm) {
    for (const auto& [form, text, language] : TextPairs{{"Schwert", "Zwei Langschwerter"},
                                                        {"Trank", "Heiltränke"},
                                                        {"зелье", "Нет зелий"},
                                                        {"замок", "У замка"},
                                                        {"красный меч", "Мечом красного цвета"},
                                                        {"różdżka", "Pięć różdżek"},
                                                        {"potion de soin", "Des potions du soin"},
                                                        {"Schwert; Klinge", "Die Klinge"},
                                                        {"戦う", "戦った"}}) {
        EXPECT_EQ(glossary_of_one("term", form).find_departure("A term", text), std::nullopt);
    }
    for (const auto& [form, text, language] :
         TextPairs{{"Schwert", "Die Klinge"}, {"красный меч", "Синий меч"}, {"魔法", "魔術"}}) {
        EXPECT_TRUE(glossary_of_one("term", form).find_departure("A term", text)) << text;
    }
}

TEST(Glossary, IsNeverTakenForStringsNorTheyForIt) {
    const auto kind_of = [](const std::string& name, const std::string& table) {
        const auto file =
            pipeline::read_strings_file("assets/strings/" + name, bytes_of(table), "en");
        EXPECT_THAT(file.faults, IsEmpty()) << table;
        return std::string(file.glossary ? "terms" : "") +
               (file.languages.empty() ? "" : "strings");
    };
    EXPECT_EQ(kind_of("words.csv", "Our words, v2\nTerm;Deutsch;fr\nsword;Schwert;épée\n"),
              "terms");
    EXPECT_EQ(kind_of("names.csv", "Term,Do not translate\nKiln,x\n"), "terms");
    EXPECT_EQ(kind_of("glossary.csv", "English,German,French\nsword,Schwert,épée\n"), "terms");
    EXPECT_EQ(kind_of("glossary_de.csv", "Term,Translation\nsword,Schwert\n"), "terms");
    for (const char* name : {"GameTerms.csv", "TERMS v2.csv", "TermsDE.csv", "Termliste.csv"}) {
        EXPECT_EQ(kind_of(name, "Term,en,de\nsword,sword,Schwert\n"), "terms") << name;
    }
    for (const char* name : {"menu.csv", "aftermath.csv", "midterm.csv", "terms_of_use.csv"}) {
        EXPECT_EQ(kind_of(name, "Term,en,de\nQUIT,Quit,Ende\n"), "strings") << name;
    }
    EXPECT_EQ(kind_of("glossary.csv", "Label,en,de\nTerm,German,Deutsch\n"), "strings");
}

TEST(Glossary, ReachesRegionsAndFollowsEdits) {
    const Project project("", {{"strings/game.csv",
                                "Label,en,pt,pt-BR\nA,The train,O comboio,O comboio\n"
                                "B,Two swords,Duas espadas,Dois sabres\nC,In Kiln,No Forno,\n"}});
    EXPECT_THAT(project.build().faults, IsEmpty());

    project.write_source("strings/glossary.csv",
                         "Term,pt,pt-BR,Keep\ntrain,comboio,trem,\n"
                         "sword,espada,,no\nKiln,,,x\n");
    const Build build = project.build();
    EXPECT_THAT(build.faults, UnorderedElementsAre("term-differs strings/game.csv:D2",
                                                   "term-differs strings/game.csv:D3",
                                                   "term-differs strings/game.csv:C4"));
    EXPECT_THAT(build.messages, HasSubstr(R"(the glossary translates "train" as "trem")"));
    EXPECT_THAT(project.texts("pt"), Not(::testing::Contains(::testing::Key("train"))));

    project.write_source("strings/glossary.csv", "Term,pt,Keep\nsword,espada | sabre,\nKiln,,x\n");
    EXPECT_THAT(project.build().faults, ElementsAre("term-differs strings/game.csv:C4"));
    project.remove("assets/strings/glossary.csv");
    EXPECT_THAT(project.build().faults, IsEmpty());
}

}  // namespace
}  // namespace kiln::testing
