// What translators get back: marked workbooks, and the folder of --reports.
#include <gmock/gmock.h>

#include "tests/browser/browser.h"
#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;

const Words kWithReports{"--reports", "share"};

Files faulty_strings() {
    return {{"strings/en.xml", grid({{"Label", "Text", "Max chars"},
                                     {"A", "Hi <player>"},
                                     {"B", "Go", "4"},
                                     {"C", "Yes"}})},
            {"strings/de.xml", sheet({{"c", "Ja"}, {"b", "Vorwärts"}, {"a", "Hallo"}, {"X", "x"}})},
            {"strings/fr.xml", sheet({{"A", "Salut <player>"}, {"B", "Va"}, {"C", "Oui"}})}};
}

std::string problems_in(const Project& project, const std::string& file) {
    return project.kiln({"sheet", file, "--template", "{Label}: {Problems}"});
}

TEST(MarkedWorkbooks, ExplainEachFaultyCellAndAreReadBackUnchanged) {
    for (const std::string format : {"xlsx", "xml"}) {
        const Project project("", faulty_strings());
        project.kiln({"strings", "export", "-o", "sent", "--format", format});
        EXPECT_EQ(problems_in(project, "sent/de." + format),
                  "A: <player> is missing; the source text has it, so put it in\n"
                  "B: the text has 8 characters, 4 more than its limit of 4; shorten it\n"
                  "C: \n"
                  "X: the source language has no label \"X\", so this row is not used\n");
        EXPECT_THAT(project.kiln({"sheet", "sent/fr." + format}), Not(HasSubstr("Problems")));

        project.remove("assets/strings/de.xml");
        project.write_source("strings/de." + format, project.read("sent/de." + format));
        EXPECT_THAT(project.build().faults,
                    ElementsAre("tag-missing strings/de." + format + ":C3",
                                "text-overflow strings/de." + format + ":C4"));
    }
}

TEST(MarkedWorkbooks, ColourOnlyTheFaultyCellsAndFollowTheProjectsSeverities) {
    const Project project("severity.text-overflow = 'ignore'", faulty_strings());
    for (const char* format : {"xml", "po"}) {
        project.kiln({"strings", "export", "de", "-o", "sent", "--format", format});
    }
    const std::string xml = project.read("sent/de.xml");
    EXPECT_THAT(xml, HasSubstr(R"("open-marked"><Data ss:Type="String">Hallo)"));
    EXPECT_THAT(xml, HasSubstr(R"("open"><Data ss:Type="String">Vorwärts)"));
    EXPECT_THAT(project.read("sent/de.po"), HasSubstr("#. Problem: <player> is missing"));
}

TEST(ReportsFolder, AnswersEachTranslatorAloneAndOnlyWhenTheirLanguageChanges) {
    const Project project("", faulty_strings());
    project.write_source("wall.tga", "no picture");
    project.build(kWithReports);
    const Files first = project.files("share");
    EXPECT_THAT(first, ElementsAre(Key("de.html"), Key("de.xlsx"), Key("en.html"), Key("fr.html"),
                                   Key("fr.xlsx")));
    EXPECT_THAT(first.at("fr.html"), Not(HasSubstr("Vorwärts")));
    Browser browser;
    browser.open(project.path("share/de.html"));
    EXPECT_THAT(browser.texts("h1"), ElementsAre("German has 2 errors and 1 warning"));

    project.write_source("strings/de.xml", sheet({{"A", "<player>"}, {"B", "Los"}, {"C", "Ja"}}));
    project.build(kWithReports);
    browser.open(project.path("share/de.html"));
    EXPECT_THAT(browser.texts("h1"), ElementsAre("German has no problems"));
    EXPECT_THAT(project.kiln({"sheet", "share/de.xlsx"}), HasSubstr("Los"));
    EXPECT_EQ(project.read("share/fr.xlsx"), first.at("fr.xlsx"));
}

TEST(ReportsFolder, KeepsAnEditedWorkbookUntilItIsHandedIn) {
    const Project project("", faulty_strings());
    project.build(kWithReports);
    const std::string work = sheet({{"A", "Tag <player>"}, {"B", "Weiter"}, {"C", "Ja"}});
    project.write("share/de.xlsx", work);
    project.write_source("strings/de.xml", sheet({{"C", "Doch"}}));
    project.build(kWithReports);
    EXPECT_EQ(project.read("share/de.xlsx"), work);
    Browser browser;
    browser.open(project.path("share/de.html"));
    EXPECT_THAT(browser.texts("header"), ElementsAre(HasSubstr("de.xlsx is not up to date")));

    project.write_source("strings/de.xml", work);
    project.build(kWithReports);
    EXPECT_THAT(problems_in(project, "share/de.xlsx"), HasSubstr("B: the text has 6 characters"));
}

TEST(MarkedWorkbooks, TellOfATextWithoutALabelAndKeepEditedNotes) {
    const Project project(
        "",
        {{"strings/en.xml", sheet({{"A", "a"}})},
         {"strings/de.xml",
          grid({{"Label", "Text", "Status", "Notes"}, {"A", "ä", "wip", "ask"}, {"", "Ohne"}})}});
    const Words command{"kiln", "strings", "export", "-o", "sent", "--format", "xml"};
    project.run(command);
    EXPECT_EQ(project.run(command).status, 0);
    const std::string sent = project.read("sent/de.xml");
    EXPECT_THAT(project.kiln({"sheet", "sent/de.xml", "--sheet", "Left out"}),
                HasSubstr("\"Ohne\" has no label"));
    for (const std::string word : {">wip<", ">ask<"}) {
        project.write("sent/de.xml",
                      std::string(sent).replace(sent.find(word), word.size(), ">done<"));
        EXPECT_EQ(project.run(command).status, 1) << word;
    }
    project.write_source("strings/de.xml", sent);
    EXPECT_EQ(project.build().messages, "");
}

TEST(ReportsFolder, ShowsARegionItsLanguagesGapsAndEveryoneAStoppedBuild) {
    const Project project("", faulty_strings());
    project.write_source("strings/de-AT.xml", sheet({{"C", "Jo"}}));
    project.build(kWithReports);
    EXPECT_THAT(project.read("share/de-AT.html"), HasSubstr("Vorwärts"));

    project.remove("assets/strings/de-AT.xml");
    project.build(kWithReports);
    EXPECT_FALSE(project.files("share").contains("de-AT.html"));

    project.write("kiln.toml", "oops");
    project.run({"kiln", "build", "--reports", "share"});
    EXPECT_THAT(project.read("share/fr.html"), HasSubstr("kiln.toml:1"));
}

TEST(ReportsFolder, ThatCannotBeWrittenHasTheSeverityThatTheProjectChooses) {
    const auto build_with = [](const std::string& severity) {
        const Project project("severity.reports-unwritten = '" + severity + "'", small_game());
        project.write("site/de.html", "ours");
        return project.build({"--reports", "site", "--strict"});
    };
    EXPECT_THAT(build_with("ignore").faults, ::testing::IsEmpty());
    EXPECT_EQ(build_with("warning").status, 0);
    EXPECT_EQ(build_with("error").status, 1);
}

TEST(ReportsFolder, TellsEveryoneOfAFileWithoutALanguageAndOverwritesNoOtherPage) {
    const Project project("", faulty_strings());
    project.write_source("strings/final v2.xlsx", "no workbook");
    project.build(kWithReports);
    EXPECT_THAT(project.read("share/fr.html"), HasSubstr("final v2.xlsx"));

    project.write("site/fr.html", "ours");
    EXPECT_THAT(project.build({"--reports", "site"}).faults,
                ::testing::Contains("reports-unwritten site"));
    EXPECT_THAT(project.read("out/desktop/report.html"), HasSubstr("site/fr.html is not a report"));
    EXPECT_EQ(project.read("site/fr.html"), "ours");
    EXPECT_EQ(project.run({"kiln", "build", "--reports", "assets/strings/back"}).status, 2);
}

}  // namespace
}  // namespace kiln::testing
