// A studio's own commands, and plain copies.
#include <gmock/gmock.h>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class OwnCommands : public ::testing::Test {
protected:
    void write_tool(const std::string& script) const {
        project.write("tools/tool", "#!/bin/sh\n" + script);
        project.shell("chmod +x tools/tool");
    }

    void set_command(const std::string& words) const {
        project.write("kiln.toml", "[[rule]]\nmatch = '**/*.glsl'\ncommand = [" + words + "]\n");
    }

    void SetUp() override { set_command("'tools/tool', '{in}', '{out}', '{depfile}'"); }

    Project project{"", {{"shaders/sky.glsl", "sky"}}};
};

TEST_F(OwnCommands, RunAgainWhenTheProgramsContentChanges) {
    write_tool(R"(tr a-z A-Z <"$1" >"$2")");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("shaders/sky"), "SKY");
    write_tool(R"(tr a-z A-Z <"$1" >"$2")");
    EXPECT_THAT(project.build().converted, IsEmpty());
    write_tool(R"(tr a-z b-z <"$1" >"$2")");
    project.build();
    EXPECT_EQ(project.raw("shaders/sky"), "tlz");
    EXPECT_THAT(project.kiln({"why", "shaders/sky"}), HasSubstr("tools/tool"));
}

TEST_F(OwnCommands, RunAgainWhenAFileInTheirDepfileChanges) {
    write_tool(R"(cat "$1" "lib/my common.h" >"$2"; printf 'x: \\\n lib/my\\ common.h\n' >"$3")");
    project.write("lib/my common.h", "1");
    project.build();
    EXPECT_THAT(project.build().converted, IsEmpty());
    project.write("lib/my common.h", "2");
    project.build();
    EXPECT_EQ(project.raw("shaders/sky"), "sky2");
    EXPECT_THAT(project.kiln({"deps", "assets/shaders/sky.glsl"}), HasSubstr("lib/my common.h"));
}

TEST_F(OwnCommands, MayListAFileInAnotherLetterCase) {
    write_tool(R"(cat assets/inc/common.h >"$2"; echo 'o: assets/Inc/COMMON.H' >"$3")");
    for (const char* content : {"1", "2"}) {
        project.write_source("inc/common.h", content);
        EXPECT_THAT(project.build().faults, IsEmpty());
        EXPECT_EQ(project.raw("shaders/sky"), content);
    }
    EXPECT_THAT(project.build().converted, IsEmpty());
}

TEST_F(OwnCommands, RunAgainWhenAFileThatAWordNamesComesOrChanges) {
    write_tool(R"(cat "$1" "$3" >"$2" || true)");
    const std::map<std::string, std::string> files{
        {"plain", "plain"},         {"@at", "at"},
        {"@studio/x", "@studio/x"}, {"-cshort", "short"},
        {"--config=long", "long"},  {"{in}.meta", "assets/shaders/sky.glsl.meta"}};
    for (const auto& [word, file] : files) {
        set_command("'tools/tool', '{in}', '{out}', '" + word + "'");
        project.build();
        for (const char* content : {"1", "2"}) {
            project.write(file, content);
            const Build build = project.build();
            EXPECT_THAT(build.converted, ElementsAre("assets/shaders/sky.glsl")) << word;
            EXPECT_THAT(build.faults, IsEmpty()) << word;
        }
    }
}

TEST_F(OwnCommands, MayListAFileWithNoSpaceAndByWayOfALink) {
    write_tool(R"(cat link/../h >"$2"; echo 'o:link/../h' >"$3")");
    project.write("lib/inner/other", "");
    project.shell("ln -s lib/inner link");
    for (const char* content : {"1", "2"}) {
        project.write("lib/h", content);
        project.build();
        EXPECT_EQ(project.raw("shaders/sky"), content);
    }
}

TEST_F(OwnCommands, RunAgainWhenALinkOnAnAbsolutePathLeadsElsewhere) {
    set_command("'cp', '" + project.path("current/h") + "', '{out}'");
    for (const std::string version : {"1", "2"}) {
        project.write(version + "/h", version);
        project.shell("ln -sfn " + version + " current");
        project.build();
        EXPECT_EQ(project.raw("shaders/sky"), version);
    }
}

TEST_F(OwnCommands, DoNotDependOnWhereMessagesGo) {
    set_command("'tools/tool', '{in}', '{out}', '--log=/dev/stderr'");
    write_tool(R"(cp "$1" "$2")");
    project.shell(R"("$0" build 2>>log; "$0" build 2>>log)");
    EXPECT_THAT(project.read("log"), HasSubstr("1 source, 0 converted"));
}

TEST_F(OwnCommands, ThatListFilesWithoutARuleAreToldSo) {
    write_tool(R"(cp "$1" "$2"; echo 'first second' >"$3")");
    EXPECT_THAT(project.build().messages, HasSubstr("not in Make's syntax"));
}

TEST_F(OwnCommands, GiveWayToALaterRuleThatCopies) {
    project.write("kiln.toml", project.read("kiln.toml") + "[[rule]]\nmatch = '**'\ncopy = true");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("shaders/sky"), "sky");
}

TEST_F(OwnCommands, GetAnyFileNameAsOneWordThatNoShellReads) {
    set_command("'cp', '{in}', '{out}'");
    project.write_source("it's $(touch x) {out}.glsl", "odd");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("it's $(touch x) {out}"), "odd");
    EXPECT_FALSE(project.has("x"));
}

TEST_F(OwnCommands, CanGiveTheirOutputAnExtension) {
    set_command("'cp', '{in}', '{out}.spv'");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("shaders/sky"), "sky");
}

TEST_F(OwnCommands, ThatFailAreQuotedAndTriedAgain) {
    write_tool(R"(cp "$1" "$2"; [ -e licence ] || { printf 'no \377 licence\n' >&2; exit 3; })");
    const Build failed = project.build();
    EXPECT_THAT(failed.faults, ElementsAre("command-failed shaders/sky.glsl"));
    EXPECT_THAT(failed.messages, HasSubstr("tools/tool failed (exit status 3): no \ufffd licence"));
    project.write("licence", "");
    EXPECT_THAT(project.build().faults, IsEmpty());
}

TEST_F(OwnCommands, ThatAreMissingWriteNothingOrHangAreNamed) {
    EXPECT_THAT(project.build().messages, HasSubstr("tools/tool is not a program here"));
    write_tool("true");
    EXPECT_THAT(project.build().messages, HasSubstr("wrote nothing to {out}"));
    write_tool("echo pondering; sleep 600");
    project.write("kiln.toml", project.read("kiln.toml") + "[build]\ntime-limit = 1");
    EXPECT_THAT(project.build().messages, HasSubstr("raise time-limit under [build]): pondering"));
}

TEST_F(OwnCommands, ThatWriteAFileWhichTheyNameAreToldSo) {
    set_command("'tools/tool', '{out}', 'tool.log'");
    write_tool(R"(echo ran | tee "$1" >>"$2")");
    project.write("tool.log", "");
    EXPECT_THAT(project.build().messages, HasSubstr("tool.log keeps changing while tools/tool"));
}

TEST_F(OwnCommands, AreNotRunWithAMisspeltOutput) {
    set_command("'cp', '{in}', '{output}'");
    EXPECT_THAT(project.build().messages, HasSubstr("did you mean {out}?"));
    EXPECT_FALSE(project.has("{output}"));
}

TEST_F(OwnCommands, MustBeAListOfWords) {
    for (const std::string command : {"'cp {in} {out}'", "[]"}) {
        project.write("kiln.toml", "[[rule]]\nmatch = '**'\ncommand = " + command);
        const Ran ran = project.run({"kiln", "build"});
        EXPECT_EQ(ran.status, 2);
        EXPECT_THAT(ran.errors, HasSubstr("kiln.toml:3"));
    }
}

TEST_F(OwnCommands, ThatVaryAreFoundByTheCheckOfDeterminism) {
    for (const auto& [name, content] : small_game()) {
        project.write_source(name, content);
    }
    project.write("kiln.toml",
                  project.read("kiln.toml") + "[[rule]]\nmatch = 'ui/*'\natlas = 'page'");
    write_tool(R"(cp "$1" "$2")");
    EXPECT_THAT(project.build({"--check-determinism"}).faults, IsEmpty());
    write_tool(R"(echo run >>runs; { cat "$1"; wc -l <runs; } >"$2")");
    project.build();
    const Build checked = project.build({"--check-determinism"});
    EXPECT_THAT(checked.faults, ElementsAre("result-differs shaders/sky.glsl"));
    EXPECT_THAT(checked.messages, HasSubstr("\"shaders/sky\" from byte 3 of 5"));
}

TEST(Copies, KeepEveryByteOfAnyFileAndCanKeepItsExtension) {
    const std::string image = png(noise(1));
    const Project project(
        "[[rule]]\nmatch = 'video/**'\ncopy = true\n"
        "[[rule]]\nmatch = 'video/intro.*'\nkeep-extension = true\n"
        "[[rule]]\nmatch = 'video/poster.png'\ncopy = false\n",
        {{"video/Intro.WebM", "film"},
         {"video/intro.srt", ""},
         {"video/still.png", image},
         {"video/poster.png", image}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.names("texture"), ElementsAre("video/poster"));
    EXPECT_EQ(project.raw("video/intro.webm"), "film");
    EXPECT_EQ(project.raw("video/intro.srt"), "");
    EXPECT_EQ(project.raw("video/still"), image);
}

}  // namespace
}  // namespace kiln::testing
