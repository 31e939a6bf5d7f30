// The route through Maya, with a shell script standing in for it, and the export beside a scene.
#include <gmock/gmock.h>
#include <sys/stat.h>

#include "tests/project/project.h"
#include "tests/support/fbx_samples.h"
#include "tests/support/maya_binary_file.h"
#include "tests/support/maya_file.h"

namespace kiln::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Gt;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Le;
using ::testing::UnorderedElementsAre;

/// It takes the paths from the last lines of the MEL, where each stands alone. Like Maya, it
/// compiles the script first, and knows no command of the FBX plug-in by then.
const std::string kStandIn = R"sh(#!/bin/sh
cp "$3" script.mel
path() { sed -n 's/^    "\(.*\)",$/\1/p; /^    getenv/p' script.$$ | sed -n "$1p"; }
cp "$3" script.$$
if sed -E 's/"(\\.|[^"\\])*"//g' "$3" | grep -q FBX; then echo 'Cannot find procedure'; exit; fi
fbx=$(path 3)
status=$(path 4)
export_it() { cp made.fbx "$fbx"; printf '%s\r\n' "$PWD/rig.mb" exported > "$status"; }
)sh";

/// A scene with one joint, which an expression turns unless `is_plain`.
std::string rigged(bool is_plain = false) {
    MayaBinaryFile file;
    file.node("JOIN", "hip").node("DEXP", "spin");
    if (!is_plain) {
        file.connect("spin.out[0]", "hip.ry");
    }
    return file.bytes();
}

struct Studio : Project {
    explicit Studio(const std::string& behavior, const std::string& settings = "",
                    const Files& scenes = {{"a.mb", rigged()}})
        : Project("[maya]\ncommand = ['./maya', '-batch']\n" + settings, scenes) {
        write("made.fbx", Arm().file.binary());
        write("rig.mb", "FOR8");
        behave(behavior);
    }

    void behave(const std::string& behavior) const {
        write("maya", kStandIn + behavior + "\n");
        chmod(path("maya").c_str(), 0700);
    }
};

TEST(ThroughMaya, ASceneIsExportedAndDependsOnWhatItUses) {
    const Studio studio("export_it; exit 1", "", {{R"(it's "a"\.mb)", rigged()}});
    EXPECT_THAT(studio.build().messages, IsEmpty());
    EXPECT_TRUE(studio.node_places("it's \"a\"\\").contains("|shoulder|elbow"));
    EXPECT_THAT(studio.read("script.mel"), HasSubstr(R"(/assets/it's \"a\"\\.mb",)"));
    EXPECT_THAT(studio.build().converted, IsEmpty());
    studio.write("rig.mb", "FOR8 edited");
    EXPECT_EQ(studio.build().converted.size(), 1);
}

TEST(ThroughMaya, APathOutsideAsciiReachesMayaThroughTheEnvironment) {
    const Studio studio(R"(test -f "$KILN_MAYA_SCENE" && export_it)", "", {{"tür.mb", rigged()}});
    EXPECT_THAT(studio.build().messages, IsEmpty());
    EXPECT_THAT(studio.read("script.mel"), HasSubstr(R"(getenv("KILN_MAYA_SCENE"),)"));
    EXPECT_THAT(studio.read("script.mel"), Each(AllOf(Gt('\0'), Le('~'))));
}

TEST(ThroughMaya, TheFilesThatASceneUsesMayBeListedInMayasCodePage) {
    const Studio studio(
        R"(export_it; printf '%s/t\374r.mb\r\nexported 1252\r\n' "$PWD" > "$status")");
    studio.write("tür.mb", "FOR8");
    EXPECT_THAT(studio.build().messages, IsEmpty());
    EXPECT_THAT(studio.build().converted, IsEmpty());
    studio.write("tür.mb", "FOR8 edited");
    EXPECT_EQ(studio.build().converted.size(), 1);
}

TEST(ThroughMaya, MayabatchTakesThePlaceOfTheBatchFlagWhereItExists) {
    const Studio studio("export_it");
    studio.rename("maya", "real");
    studio.write("maya", "#!/bin/sh\nexit 1\n");
    studio.write("mayabatch", "#!/bin/sh\ntest \"$1\" = -script && exec ./real -batch \"$@\"\n");
    studio.shell("chmod +x maya mayabatch");
    EXPECT_THAT(studio.build().messages, IsEmpty());
    EXPECT_TRUE(studio.node_places("a").contains("|shoulder|elbow"));
}

TEST(ThroughMaya, TheUpAxisIsThatOfTheRuleOrElseOfTheViews) {
    const Studio told("export_it", "[[rule]]\nmatch = '**'\nup-axis = 'z'");
    EXPECT_THAT(told.build().faults, IsEmpty());
    EXPECT_THAT(told.read("script.mel"), HasSubstr("upAxis -axis \"z\";"));
    const Studio untold("export_it");
    EXPECT_THAT(untold.build().faults, IsEmpty());
    EXPECT_THAT(untold.read("script.mel"), HasSubstr("top.rotateX"));
    EXPECT_THAT(untold.read("script.mel"), HasSubstr("side.rotateX"));
}

TEST(ThroughMaya, ABinarySceneGoesToMayaOnlyIfKilnCannotReadIt) {
    const std::string referring = maya_file(R"(file -r -ns "b" -rfn "bRN" "b.mb";)");
    const Studio studio("export_it", "",
                        {{"a.mb", rigged(true)}, {"b.mb", "FOR8"}, {"c.ma", referring}});
    EXPECT_THAT(studio.build().faults, IsEmpty());
    EXPECT_TRUE(studio.node_places("a").contains("|hip"));
    EXPECT_TRUE(studio.node_places("b").contains("|shoulder"));
    EXPECT_TRUE(studio.node_places("c").contains("|shoulder"));
}

TEST(ThroughMaya, WhatASceneUsesMayBeNeitherHiddenNorAPointerOfGitLfs) {
    const Studio studio("export_it");
    EXPECT_THAT(studio.build().faults, IsEmpty());
    studio.write(".keys/key", "made up");
    studio.shell("ln -sf .keys/key rig.mb");
    EXPECT_THAT(studio.build().messages, HasSubstr("rig.mb, which leads into the hidden folder"));
    studio.remove("rig.mb");
    studio.write("rig.mb", "version https://git-lfs.github.com/spec/v1\n");
    EXPECT_THAT(studio.build().messages, HasSubstr("rig.mb, which is only Git LFS's pointer"));
}

TEST(ThroughMaya, AFailureGivesItsLogWhateverTheExitStatusAndIsTriedAgain) {
    const Studio studio(
        "test -e license && export_it; echo Starting; echo 'No license' >&2; exit 0");
    const Build failed = studio.build();
    EXPECT_THAT(failed.faults, ElementsAre("needs-maya a.mb"));
    EXPECT_THAT(failed.messages, HasSubstr("Starting / No license"));
    studio.write("license", "");
    EXPECT_THAT(studio.build().faults, IsEmpty());

    studio.behave("export_it; echo rubbish > \"$fbx\"");
    EXPECT_THAT(studio.build().messages, HasSubstr("what Maya exported cannot be read"));
    studio.remove("maya");
    EXPECT_THAT(studio.build().messages, HasSubstr("\"./maya\" is not a program"));
}

TEST(ThroughMaya, OneThatHangsIsEndedWithAllThatItStarted) {
    const Studio studio("echo Waiting for a dialog; flock held sleep 100", "time-limit = 1");
    const Build build = studio.build();
    EXPECT_THAT(build.faults, ElementsAre("converter-timeout a.mb"));
    EXPECT_THAT(build.messages, HasSubstr("Waiting for a dialog"));
    EXPECT_EQ(studio.run({"/usr/bin/flock", "--timeout", "20", "held", "true"}).status, 0);
}

TEST(ThroughMaya, OnlySoManyRunAtOnceAndWaitingIsNotHanging) {
    const std::string large = rigged() + std::string(4'000'000, ' ');
    const Studio studio("mkdir busy && sleep 1.2 && export_it && rmdir busy",
                        "[build]\ntime-limit = 1", {{"a.mb", large}, {"b.mb", large}});
    EXPECT_THAT(studio.build({"-j", "2"}).messages, IsEmpty());
}

/// It was exported on the day on which `rigged` was saved.
std::string exported_at(int hour) {
    std::string file = Arm().file.ascii();
    return file.insert(file.find("FBXVersion"),
                       "CreationTimeStamp: {\nYear: 2018\nMonth: 7\nDay: 4\nHour: " +
                           std::to_string(hour) + "\n}\n");
}

TEST(ExportBesideScene, ItIsBuiltOnlyWhileKilnCannotEvaluateTheScene) {
    const Project project("", {{"a.mb", rigged(true)}, {"A.FBX", exported_at(14)}});
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.node_places("a").contains("|hip"));

    project.write_source("a.mb", rigged());
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("file-shadowed a.mb"));
    EXPECT_THAT(build.messages, HasSubstr("assets/A.FBX is built in place of this file"));
    EXPECT_TRUE(project.node_places("a").contains("|shoulder"));

    project.write_source("A.FBX", exported_at(13));
    EXPECT_THAT(project.build().faults,
                UnorderedElementsAre("file-shadowed a.mb", "export-stale a.mb"));

    project.remove("assets/a.mb");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_TRUE(project.node_places("a").contains("|shoulder"));
}

TEST(ExportBesideScene, OneThatIsIgnoredOrMissingLeavesTheSceneInNeedOfMaya) {
    const Project project("ignore = ['**/b.fbx']",
                          {{"a.mb", rigged()}, {"b.mb", rigged()}, {"b.fbx", exported_at(14)}});
    EXPECT_THAT(project.build().faults, ElementsAre("needs-maya a.mb", "needs-maya b.mb"));
    project.write_source("a.fbx", exported_at(14));
    EXPECT_THAT(project.build().faults,
                UnorderedElementsAre("file-shadowed a.mb", "needs-maya b.mb"));
}

TEST(ExportBesideScene, ItIsBuiltIfKilnFailsToReadABinaryScene) {
    const Project project("", {{"a.mb", "FOR8"}, {"a.fbx", exported_at(14)}});
    EXPECT_THAT(project.build().faults, ElementsAre("file-shadowed a.mb"));
    EXPECT_TRUE(project.node_places("a").contains("|shoulder"));
}

TEST(ExportBesideScene, AProjectWithMayaBuildsTheScene) {
    const Studio studio("export_it", "", {{"a.mb", rigged()}, {"a.fbx", "never read"}});
    EXPECT_THAT(studio.build().faults, IsEmpty());
}

}  // namespace
}  // namespace kiln::testing
