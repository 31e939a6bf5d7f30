#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

#include "formats/bytes/format_error.h"
#include "kiln/gettext.h"
#include "pipeline/kinds/text/sheets/namespaces.h"
#include "pipeline/kinds/text/sheets/rows.h"
#include "pipeline/names/unicode.h"
#include "tests/project/project.h"
#include "tests/strings/read_strings.h"

namespace kiln::testing {
namespace {

using pipeline::Row;
/// Returns the line at which the file is refused, or -1 if it is read.
int refused_at(const std::string& name, std::string_view content) {
    try {
        const ReadStrings read(name, content);
        return -1;
    } catch (const formats::FormatError& error) {
        return error.line();
    }
}

std::string times(std::string_view text, int count) {
    std::string all;
    for (; count > 0; --count) {
        all += text;
    }
    return all;
}

std::string po_in(std::string_view language) {
    return fmt::format(
        "msgid \"\"\nmsgstr \"\"\n\"Language: {}\\n\"\n\nmsgid \"Go\"\nmsgstr \"Los\"\n", language);
}

TEST(FileLanguage, ComesFromEachLibrarysWayOfNamingFiles) {
    const TextsByLabel cases{{"menu_pl.properties", "pl"},
                             {"menu_pt_BR.properties", "pt-BR"},
                             {"menu_zh-hant.properties", "zh-Hant"},
                             {"menu_in_ID.properties", "id-ID"},
                             {"menu_iw.properties", "he"},
                             {"io/menu_fr.properties", "fr"},
                             {"de/studio/game/menu.properties", ""},
                             {"app_ru.arb", "ru"},
                             {"app_no.arb", "no"},
                             {"messages.zh_CN.xlf", "zh-CN"},
                             {"de.locallang.xlf", "de"},
                             {"strings-de.json", "de"},
                             {"user_id_de.json", "de"},
                             {"strings_de.i18n.json", "de"},
                             {"de/LC_MESSAGES/game.po", "de"},
                             {"de.lproj/menu.json", "de"},
                             {"values-de/menu.json", "de"},
                             {"values-pt-rBR/menu.json", "pt-BR"},
                             {"values-b+sr+Latn/menu.json", "sr-Latn"},
                             {"_locales/de/messages.json", "de"},
                             {"de/level_fr.json", "de"},
                             {"vo/de/lines.csv", "de"},
                             {"how_to.properties", ""},
                             {"log_in.properties", ""},
                             {"user_id.json", ""},
                             {"quest_ab.json", ""},
                             {"yes_no.csv", ""}};
    for (const auto& [path, language] : cases) {
        EXPECT_EQ(pipeline::language_of_path("assets/strings/" + path).value_or(""), language)
            << path;
    }
}

TEST(FileLanguage, AnEndingThatMayBeAWordCountsBesideItsCounterpart) {
    EXPECT_EQ(
        ReadStrings("menu_id.properties", "a=Keluar", {{"menu.properties", "a=Quit"}}).outcome(),
        "id");
    EXPECT_EQ(ReadStrings("menu_no.json", R"({"a":"Nei"})", {{"menu_en.json", "{}"}}).outcome(),
              "no");
    EXPECT_EQ(ReadStrings("menu_no.xlf", xliff_one("no", trans_unit("a", "No", "Nei"))).outcome(),
              "no");
    EXPECT_EQ(ReadStrings("how_to.properties", "a=Press a key").outcome(), "en");
    EXPECT_EQ(ReadStrings("user_id.json", R"({"a":"Name"})").outcome(), "file-unused:0");
}

TEST(FileLanguage, IsSettledBetweenThePathAndTheContent) {
    EXPECT_EQ(ReadStrings("pt.po", po_in("pt_BR")).outcome(), "pt-BR");
    EXPECT_EQ(ReadStrings("pt_BR.po", po_in("pt")).outcome(), "pt-BR");
    EXPECT_EQ(ReadStrings("en.po", po_in("en_US")).outcome(), "en");
    EXPECT_EQ(ReadStrings("zh_CN.po", po_in("zh_Hans")).outcome(), "zh-Hans");
    EXPECT_EQ(ReadStrings("no.po", po_in("nb_NO")).outcome(), "nb-NO");
    EXPECT_EQ(ReadStrings("de.po", po_in("fr")).outcome(), "de header-mismatch:3");
    EXPECT_EQ(ReadStrings("de.po", po_in("")).outcome(), "de");
    EXPECT_EQ(ReadStrings("app_de.arb", "{\n\"@@locale\":\"fr\"}").outcome(),
              "de header-mismatch:2");
    EXPECT_EQ(ReadStrings("de.po", po_in("de\\n\"\n\"X-Kiln: Kiln export: fr, 2026, 1")).outcome(),
              "fr");
}

TEST(FileLanguage, AnEndingChangesNoWorkbookOrPoFileThatHasALanguageWithoutIt) {
    EXPECT_EQ(ReadStrings("yes_no.po", po_in("de")).outcome(), "de");
    EXPECT_EQ(ReadStrings("vo/lines.po", po_in("de")).outcome(), "de");
    EXPECT_EQ(ReadStrings("menu_fr.po", po_in("de")).outcome(), "de header-mismatch:3");
    EXPECT_EQ(ReadStrings("menu_de.csv", "Label,en,de\nGo,Go,Los\n").outcome(), "de en");
    EXPECT_EQ(ReadStrings("menu_de.csv", "Label,Text\nGo,Los\n").outcome(), "de");
    EXPECT_EQ(ReadStrings("yes_no.csv", "Label,Text\nGo,Los\n").outcome(), "language-unknown:0");
}

TEST(Template, IsTheSourceLanguageWhateverItsNameSays) {
    const ReadStrings read("de/game.pot", "msgid \"Go\"\nmsgstr \"\"\n");
    EXPECT_EQ(read.texts("en"), (TextsByLabel{{"Go", "Go"}}));
    EXPECT_EQ(read.rows().rank, pipeline::FileRank::kTemplate);
}

// The expected values are those of OpenJDK 17's PropertyResourceBundle.
TEST(Properties, AreReadAsJavaReadsThem) {
    const ReadStrings read("de.properties",
                           "! Title\n\n# For the\n#button\r\n  a = One  \r"
                           "b:Two\\\n    \\ three\n"
                           "c four = 4\n"
                           "d\\ e\\:f==\\u00e4\\ud83d\\ude00\\t\\q\\\\\n"
                           "g\n"
                           "h=x\\\n#y\n"
                           "# no continuation \\\n"
                           "i\f\t:\f\\u0007\\\n\n"
                           "\\#j\\n=last\\");
    EXPECT_EQ(read.texts(), (TextsByLabel{{"a", "One  "},
                                          {"b", "Two three"},
                                          {"c", "four = 4"},
                                          {"d e:f", "=ä😀\tq\\"},
                                          {"g", ""},
                                          {"h", "x#y"},
                                          {"i", "\a"},
                                          {"#j\n", "last"}}));
    EXPECT_EQ(read.outcome(), "de");
    EXPECT_EQ(read.row("a").notes, "For the\nbutton");
    EXPECT_EQ(read.row("c").row, 8U);
    EXPECT_EQ(read.row("c").exact_id, gettext_id("c"));
    EXPECT_EQ(read.rows().rank, pipeline::FileRank::kCatalog);
}

TEST(Properties, TheSourceLanguagesOwnFileOutranksTheOneWithoutALanguage) {
    const ReadStrings base("menu.properties", "a=Go on", {{"menu_en.properties", "a=Carry on"}});
    EXPECT_GT(base.rows("en").rank,
              ReadStrings("menu_en.properties", "a=Carry on").rows("en").rank);
}

TEST(Properties, AreUtf8OrElseLatin1) {
    EXPECT_EQ(ReadStrings("de.properties", "a=Tür").row("a").text, "Tür");
    EXPECT_EQ(ReadStrings("de.properties", "a=T\xfcr").row("a").text, "Tür");
    EXPECT_EQ(ReadStrings("de.properties", "\xef\xbb\xbf# Note\na=Tür").texts(),
              (TextsByLabel{{"a", "Tür"}}));
    EXPECT_EQ(ReadStrings("de.properties", "a=b\nc=\\u0000").outcome(), "de character-invalid:2");
}

TEST(Properties, AnyTextComesBackFromItsEscapes) {
    const TextsByLabel pieces{{" ", "\\ "},   {"=", "\\="},       {":", "\\:"},     {"#", "\\#"},
                              {"\\", "\\\\"}, {"\n", "\\n"},      {"é", "\\u00E9"}, {"語", "語"},
                              {"u", "u"},     {"x", "x\\\r\n \t"}};
    std::mt19937 random(1);
    TextsByLabel wanted;
    std::string file;
    for (int entry = 0; entry < 300; ++entry) {
        std::array<std::string, 2> sides{fmt::format("k{}", entry), ""};
        file += sides[0];
        for (std::string& side : sides) {
            for (auto count = random() % 6; count > 0; --count) {
                const auto& [plain, escaped] =
                    *std::next(pieces.begin(), static_cast<int>(random() % pieces.size()));
                side += plain;
                file += escaped;
            }
            file += &side == sides.data() ? " = " : "\n";
        }
        wanted[sides[0]] = sides[1];
    }
    EXPECT_EQ(ReadStrings("de.properties", file).texts(), wanted);
}

TEST(Readers, ADamagedFileOrOnePastALimitIsRefusedAtItsLine) {
    EXPECT_EQ(refused_at("de.json", "{\n\"a\": \"b\",\n}\n"), 3);
    EXPECT_EQ(refused_at("de.json", "{\n\"a\": \"T\xfcr\"\n}"), 2);
    EXPECT_EQ(refused_at("de.json", "{\n\"a\": \"b\n\"}"), 2);
    EXPECT_EQ(refused_at("de.json", std::string("{}\n\0{}", 6)), 2);
    EXPECT_EQ(refused_at("app.arb", "{\n\n\"a\":"), 3);
    EXPECT_EQ(refused_at("de.json", times("{\"a\":\n", 1000)), 65);
    EXPECT_EQ(refused_at("de.json", "{\n\"" + times("a", 1001) + "\": {}}"), 2);
    EXPECT_EQ(refused_at("menu.properties", "a=Go on\nb=\\u12 x\n"), 2);
    EXPECT_EQ(refused_at("de.xlf", xliff_one("de", "\n\n<trans-unit></group>")), 3);
    EXPECT_EQ(refused_at("de.xlf", xliff_one("de", times("\n<group>", 1000))), 63);
    EXPECT_EQ(
        refused_at("de.xlf", xliff_one("de", "\n" + trans_unit("a", times("<x/>", 1001), ""))), 2);
    EXPECT_EQ(refused_at("de.xlf",
                         xliff_one("de", trans_unit("a", "<ph>" + times("a", 4097) + "</ph>", ""))),
              1);
}

TEST(Readers, AStrayFileIsAWarningAndARuleStillPacksOneRaw) {
    const Project project("[[rule]]\nmatch = 'strings/de/raw.json'\ncopy = true\n",
                          {{"strings/en.csv", "Label,Text\nGo,Go\n"},
                           {"strings/go_de.properties", "Go=Los\n"},
                           {"strings/go_en.properties", ""},
                           {"strings/de/raw.json", R"({"Go": "Roh"})"},
                           {"strings/de/package.json", R"({"name": "strings"})"},
                           {"strings/de/sizes.json", R"({"a": 1, "b": true})"},
                           {"strings/glossary.json", R"({"Go": "a verb"})"},
                           {"strings/broken.json", "{,"},
                           {"strings/empty.json", ""},
                           {"strings/config.properties", "password=Open sesame\n"},
                           {"strings/paths.properties", "home=C:\\users\nport=80\n"},
                           {"strings/menu.properties", "Quit=Quit now\n"},
                           {"strings/menu_de.properties", "Quit=Ende\n"},
                           {"strings/menu_pirate.properties", "Quit=Abandon ship\n"},
                           {"strings/other.xlf", "<html/>"}});
    const Build build = project.build();
    EXPECT_EQ(build.status, 0) << build.messages;
    Names unused;
    for (const std::string& fault : build.faults) {
        unused.insert(fault.substr(0, fault.rfind('.')));
    }
    Names wanted;
    for (const char* name : {"de/package", "de/sizes", "glossary", "broken", "empty", "config",
                             "paths", "menu_pirate", "other"}) {
        wanted.insert(fmt::format("file-unused strings/{}", name));
    }
    EXPECT_EQ(unused, wanted) << build.messages;
    EXPECT_EQ(project.texts("de"), (TextsByLabel{{"Go", "Los"}, {"Quit", "Ende"}}));
    EXPECT_EQ(project.raw("strings/de/raw"), R"({"Go": "Roh"})");
}

/// Returns the labels that the rows of these files get, as "language label".
Names labels_with_namespaces(const Files& files) {
    pipeline::RowsByLanguage all;
    for (const auto& [name, content] : files) {
        const ReadStrings read(name, content);
        for (const auto& [language, rows] : read.file.languages) {
            all[language]["assets/strings/" + name] = rows;
        }
    }
    pipeline::add_namespaces(all, "en");
    Names labels;
    for (const auto& [language, of_language] : all) {
        for (const auto& [path, bytes] : of_language) {
            for (const Row& row : pipeline::deserialize_rows(bytes, path).rows) {
                labels.insert(fmt::format("{} {}", language, row.label));
                EXPECT_EQ(row.id, LabelId(row.base_label()));
            }
        }
    }
    return labels;
}

TEST(Namespaces, AreFileNamesWithTheFoldersThatTellThemApart) {
    const std::string json = R"({"k": "Text"})";
    EXPECT_EQ(labels_with_namespaces({{"locales/en/ui.json", json},
                                      {"locales/de/ui_de.json", json},
                                      {"a/en/map.json", json},
                                      {"b/en/map.json", json},
                                      {"b/de/map.json", json},
                                      {"x/en.json", json},
                                      {"y/en.json", json},
                                      {"y/de.json", json}}),
              (Names{"en ui.k", "de ui.k", "en a.map.k", "en b.map.k", "de b.map.k", "en x.k",
                     "en y.k", "de y.k"}));
    EXPECT_EQ(labels_with_namespaces({{"po/game.pot", po_in("")},
                                      {"po/de.po", po_in("de")},
                                      {"po/en.po", po_in("en")},
                                      {"po/sr_SP.po", po_in("sr")},
                                      {"locale/fr/LC_MESSAGES/game.po", po_in("fr")}}),
              (Names{"en game.Go", "de game.Go", "fr game.Go", "sr game.Go"}));
    EXPECT_EQ(labels_with_namespaces({{"user_id.csv", "Key,en,id-ID\nk#one,a,b\n"}}),
              (Names{"en user_id.k#one", "id-ID user_id.k#one"}));
    const std::string files = fmt::format(
        "<xliff><file original='App/en.lproj/Info.strings'>{0}</file><file "
        "original='Aid/Base.lproj/Info.strings'>{0}</file>"
        "<file original='App/en.lproj/Menu.strings'>{0}</file></xliff>",
        trans_unit("k", "A", "B"));
    EXPECT_EQ(labels_with_namespaces({{"de.xliff", files}}),
              (Names{"de App.Info.k", "de Aid.Info.k", "de Menu.k"}));
}

TEST(Namespaces, GiveTheIdThatAGameComputes) {
    pipeline::RowsByLanguage all;
    all["en"]["en/Menu.json"] = ReadStrings("en.json", R"({"Go": "Go"})").file.languages.at("en");
    pipeline::add_namespaces(all, "en");
    EXPECT_EQ(pipeline::deserialize_rows(all["en"]["en/Menu.json"], "").rows.at(0).exact_id,
              gettext_id("Menu", "Go"));
    EXPECT_NE(gettext_id("Menu", "verb", "Go"), gettext_id("verb", "Menu", "Go"));
}

TEST(Namespaces, LetFilesReuseAKeyAndSurviveAnExport) {
    const Project project("[strings]\nnamespaces = true\n",
                          {{"strings/en/menu.json", R"({"title": "Menu"})"},
                           {"strings/de/menu.json", R"({"title": "Menü"})"},
                           {"strings/shop.csv", "Key,en,de\ntitle,Shop,Laden\n"}});
    const TextsByLabel german{{"menu.title", "Menü"}, {"shop.title", "Laden"}};
    EXPECT_EQ(project.build().faults, Words());
    EXPECT_EQ(project.texts("de"), german);

    project.kiln({"strings", "export", "de", "-o", "assets/strings/back", "--format", "xml"});
    project.remove("assets/strings/de/menu.json");
    project.write_source("strings/shop.csv", "Key,en\ntitle,Shop\n");
    EXPECT_EQ(project.build().faults, Words());
    EXPECT_EQ(project.texts("de"), german);
}

}  // namespace
}  // namespace kiln::testing
