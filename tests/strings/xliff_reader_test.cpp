#include <fmt/format.h>
#include <gtest/gtest.h>

#include "kiln/gettext.h"
#include "tests/strings/read_strings.h"

namespace kiln::testing {
namespace {

std::string xliff_two(std::string_view language, std::string_view units) {
    return fmt::format(
        "<xliff version='2.0' xmlns='urn:oasis:names:tc:xliff:document:2.0' srcLang='en' "
        "trgLang='{}'><file id='f'>{}</file></xliff>",
        language, units);
}

TEST(Xliff, InlineTagsOfVersionOneGiveTheGamesOwnText) {
    const ReadStrings read(
        "de.xml",
        xliff_one(
            "de",
            trans_unit("ph", "<ph id='1'>%s</ph><ph id='2'>%d</ph>",
                       "<ph id='2'/> <ph id='1'>%1$s</ph>") +
                trans_unit("pair", "a",
                           "<bpt id='1'>[url=<sub>Hilfe</sub>]</bpt>a<ept id='1'>[/url]</ept><it "
                           "pos='open'>[b]</it>") +
                trans_unit("x", "<x id='N' equiv-text='{{n}}'/>",
                           "<x id='N' equiv-text='{{old}}'/><x id='M'/><x id='2' ctype='lb'/>") +
                trans_unit("g", "<g id='1' ctype='bold'>a</g>",
                           "<g id='1'><mrk mtype='seg'>b</mrk></g><![CDATA[<&>]]>") +
                trans_unit("qt", "a", "a<ph id='1' ctype='x-ch-lf'>\\n</ph>b") +
                "<trans-unit id='alt'><source>a</source><seg-source>b</seg-source><target> c "
                "</target>"
                "<alt-trans><source>d</source><target>e</target></alt-trans></trans-unit>\n" +
                trans_unit("lost", "<g id='1'>a</g>", "<g id='1'>b</g>") + "\n<bin-unit id='b'/>"));
    EXPECT_EQ(read.texts(), (TextsByLabel{{"ph", "%d %1$s"},
                                          {"pair", "[url=Hilfe]a[/url][b]"},
                                          {"x", "{{n}}{M}\n"},
                                          {"g", "<b>b</b><&>"},
                                          {"qt", "a\nb"},
                                          {"alt", " c "},
                                          {"lost", "b"}}));
    EXPECT_EQ(read.row("ph").source, "%s%d");
    EXPECT_EQ(read.outcome(), "de entry-ignored:2 entry-ignored:3");
}

TEST(Xliff, SegmentsOfVersionTwoAreJoinedInTheTargetsOrder) {
    const ReadStrings read("game.xliff", xliff_two("de", R"(<group id='g'><unit id='1' name='two'>
        <m:matches xmlns:m='m'><m:match><source>x</source><target>y</target></m:match></m:matches>
        <notes><note>One</note><note>Two</note></notes>
        <originalData><data id='a'>[b]</data><data id='b'>[/b]</data><data id='c'>%<cp hex='73'/></data></originalData>
        <segment><source><pc id='1' dataRefStart='a' dataRefEnd='b'>A</pc>.</source>
          <target order='3'><sc id='1' dataRef='a'/>a<ec startRef='1'/><cp hex='1B'/></target></segment>
        <ignorable><source> </source></ignorable>
        <segment><source><ph id='2' dataRef='c'/></source><target order='1'><ph id='3' copyOf='2'/>!</target></segment>
        </unit></group>
        <unit id='half'><segment><source>A</source><target>a</target></segment><segment><source>B</source></segment></unit>
        <unit id='ng'><segment><source>A</source><target><ph id='0' equiv='N' disp='{{n}}'/></target></segment></unit>)"));
    EXPECT_EQ(read.texts("de"),
              (TextsByLabel{{"two", "%s! [b]a[/b]\x1b"}, {"half", ""}, {"ng", "{{n}}"}}));
    EXPECT_EQ(read.row("two").source, "[b]A[/b]. %s");
    EXPECT_EQ(read.row("two").notes, "One\nTwo");
    EXPECT_EQ(read.row("half").draft, "aB");
}

TEST(Xliff, AStateDecidesWhetherATargetShips) {
    std::string body =
        "<group translate='no' maxwidth='9' size-unit='char'>"
        "<trans-unit id='name'><source>Kiln</source></trans-unit></group>"
        "<trans-unit id='pixels' maxwidth='90'><source>A</source></trans-unit>";
    for (const char* state :
         {"new", "needs-translation", "needs-review-translation", "needs-l10n", "final"}) {
        body += fmt::format(
            "<trans-unit id='{0}'><source>A</source><target state='{0}'>B</target></trans-unit>",
            state);
    }
    const ReadStrings read("de.xlf", xliff_one("de", body));
    EXPECT_EQ(read.texts(), (TextsByLabel{{"name", "Kiln"},
                                          {"pixels", ""},
                                          {"new", ""},
                                          {"needs-translation", ""},
                                          {"needs-review-translation", "B"},
                                          {"needs-l10n", "B"},
                                          {"final", "B"}}));
    EXPECT_EQ(read.row("new").draft, "B");
    EXPECT_EQ(read.row("needs-l10n").status, pipeline::kStaleStatus);
    EXPECT_EQ(read.row("final").status, "");
    EXPECT_EQ(read.row("name").max_chars, "9");
    EXPECT_EQ(read.row("pixels").max_chars, "");
    const ReadStrings two(
        "de.xlf",
        xliff_two("de",
                  "<unit id='a'><segment "
                  "state='initial'><source>A</source><target>B</target></segment></unit>"));
    EXPECT_EQ(two.row("a").draft, "B");
}

TEST(Xliff, SymfonysSourceIsItsKey) {
    const ReadStrings keyed("messages.de.xlf",
                            xliff_one("de", trans_unit("7", "menu.quit", "Ende")));
    EXPECT_EQ(keyed.texts(), (TextsByLabel{{"menu.quit", "Ende"}}));
    EXPECT_EQ(keyed.row("menu.quit").source, "");
    EXPECT_EQ(ReadStrings("messages.en.xlf", xliff_one("en", trans_unit("1", "menu.quit", "Quit")))
                  .texts(),
              (TextsByLabel{{"menu.quit", "Quit"}}));
    const ReadStrings worded(
        "a+intl-icu.de.xlf",
        xliff_one("de", trans_unit("7", "Go on", "Weiter"), "original='file.ext'"));
    EXPECT_EQ(worded.row("Go on").source, "Go on");
    EXPECT_TRUE(worded.row("Go on").dialect.stated.has(pipeline::Syntax::kIcu));
}

TEST(Xliff, AFileWithoutTargetsIsATemplateAndOneMayHoldSeveralLanguages) {
    const ReadStrings alone(
        "messages.xlf",
        "<xliff><file source-language='en-US'><body>"
        "<trans-unit id='41'><source>Go</source></trans-unit></body></file></xliff>");
    EXPECT_EQ(alone.texts("en"), (TextsByLabel{{"41", "Go"}}));
    EXPECT_EQ(alone.rows().rank, pipeline::FileRank::kTemplate);
    const std::string unit = trans_unit("a", "A", "B");
    const std::string two_files = fmt::format(
        "<xliff><file target-language='de'>{0}</file>"
        "<file target-language='fr'>{0}</file></xliff>",
        unit);
    EXPECT_EQ(ReadStrings("de.xlf", two_files).outcome(), "de fr");
    EXPECT_EQ(ReadStrings("menu.xlf", xliff_one("", unit)).outcome(), "file-unused:1");
}

TEST(Xliff, QtsAndGettextsPluralGroupsBecomeForms) {
    const std::string group = "<group restype='x-gettext-plurals'>" +
                              trans_unit("_msg2[0]", "%n key", "a") +
                              trans_unit("_msg2[1]", "%n keys", "b") +
                              trans_unit("_msg2[2]", "%n keys", "c") + "</group>";
    const ReadStrings qt(
        "pl.xlf",
        xliff_one("pl", "<group restype='x-trolltech-linguist-context' resname='Menu'>" +
                            trans_unit("_msg1", "Go", "Idź") + group +
                            "<trans-unit id='_msg3' "
                            "translate='no'><source>Obsolete</source></trans-unit></group>"));
    EXPECT_EQ(qt.texts(), (TextsByLabel{{"Menu|Go", "Idź"},
                                        {"Menu|%n key#one", "a"},
                                        {"Menu|%n key#few", "b"},
                                        {"Menu|%n key#many", "c"},
                                        {"Menu|%n key#other", "c"}}));
    EXPECT_EQ(qt.row("Menu|Go").exact_id, gettext_id("Menu", "Go"));
    EXPECT_EQ(qt.row("Menu|%n key#few").source_plural, "%n keys");

    const std::string header =
        "<trans-unit id='h' restype='x-gettext-domain-header'><source>"
        "Plural-Forms: nplurals=3; plural=n==1 ? 2 : 1;\n</source></trans-unit>";
    EXPECT_EQ(ReadStrings("de.xlf", xliff_one("de", header + group, "datatype='po'")).texts(),
              (TextsByLabel{{"%n key#one", "c"}, {"%n key#other", "b"}}));
}

TEST(Xliff, XcodesPluralsBecomeForms) {
    const ReadStrings read(
        "de.xliff",
        xliff_one("de",
                  trans_unit("%d keys|==|plural.zero", "No keys", "Keine") +
                      trans_unit("%d keys|==|plural.other", "%d keys", "%d S") +
                      trans_unit("/left:dict/NSStringLocalizedFormatKey:dict/:string", "%#@n@ left",
                                 "Noch %#@n@") +
                      trans_unit("/left:dict/n:dict/one:dict/:string", "%d day", "%d Tag") +
                      trans_unit("/left:dict/n:dict/other:dict/:string", "%d days", "%d Tage") +
                      trans_unit("both", "%1$#@a@ %2$#@b@", "%2$#@b@ %1$#@a@") +
                      trans_unit("both|==|substitutions.a.plural.other", "A", "a") +
                      trans_unit("both|==|substitutions.b.plural.other", "B", "b")));
    EXPECT_EQ(read.texts(), (TextsByLabel{{"%d keys#0", "Keine"},
                                          {"%d keys#one", "%d S"},
                                          {"%d keys#other", "%d S"},
                                          {"left#one", "Noch %d Tag"},
                                          {"left#other", "Noch %d Tage"},
                                          {"both", "%2$#@b@ %1$#@a@"},
                                          {"both.a#one", "a"},
                                          {"both.a#other", "a"},
                                          {"both.b#one", "b"},
                                          {"both.b#other", "b"}}));
    EXPECT_EQ(read.row("left#one").source, "%d day left");
}

}  // namespace
}  // namespace kiln::testing
