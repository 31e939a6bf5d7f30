// Kiln never overwrites or deletes what it did not write.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "pipeline/link/output_folder.h"
#include "pipeline/os/file_mark.h"
#include "tests/servers/checkout.h"

namespace kiln::testing {
namespace {

using ::testing::HasSubstr;

/// A command, and the extension of the file that it writes. The file's path goes at its end.
struct Writer {
    std::string name;
    std::string call;
    std::string extension;
    bool has_force = false;

    friend void PrintTo(const Writer& it, std::ostream* out) { *out << it.name; }  // NOLINT
};

const std::vector<Writer> kWriters{
    {"Extract", "kiln extract ui/logo -o", "png", true},
    {"Thumbnail", "kiln thumbnail assets/ui/logo.png -o", "png", true},
    {"Patch", "kiln patch out/desktop out/desktop -o", "kpak"},
    {"Schema", "kiln schema -o", "json"},
    {"Junit", "kiln build --junit", "xml"},
    {"Sarif", "kiln build --sarif", "sarif"},
    {"Trace", "kiln build --trace", "json"},
    {"Depfile", "kiln build --stamp stamp --depfile", "d"},
    {"Stamp", "kiln build --stamp", "stamp"},
    {"Converter", "kiln-texture assets/ui/logo.png -o", "kpak"}};

Ran run_line(const Project& project, const std::string& line) {
    return project.shell(R"(PATH="${0%/*}:$PATH"; )" + line);
}

void expect_refusal(const Project& project, const std::string& line, const std::string& file) {
    const std::string before = project.read(file);
    const Ran ran = run_line(project, line);
    EXPECT_EQ(ran.status, 2) << line << "\n" << ran.errors;
    EXPECT_TRUE(project.read(file) == before) << line;
}

class OutputPath : public ::testing::TestWithParam<Writer> {
protected:
    OutputPath() { project.build(); }

    static std::string named(const std::string& stem) { return stem + "." + GetParam().extension; }
    static std::string call(const std::string& path) { return GetParam().call + " " + path; }

    void expect_success(const std::string& line) const {
        const Ran ran = run_line(project, line);
        EXPECT_EQ(ran.status, 0) << line << "\n" << ran.errors;
    }

    bool keeps_marks() const {
        using pipeline::os::Mark;
        return pipeline::os::compare_mark(project.path("kiln.toml"), 0) != Mark::kUnsupported;
    }

    Project project{"ignore = ['**/x.*']", small_game()};
};

INSTANTIATE_TEST_SUITE_P(Of, OutputPath, ::testing::ValuesIn(kWriters),
                         [](const auto& it) { return it.param.name; });

TEST_P(OutputPath, ReplacesNoSourceByAnySpellingOrLink) {
    const std::string x = named("x");
    for (const std::string folder : {"assets/ui/", "share/", "single/"}) {
        project.write(folder + x, "an artist's work");
    }
    expect_success(
        fmt::format("ln -s ../share assets/art && ln -s ../single/{0} assets/{0} && "
                    "ln -s assets/ui door && ln -s assets/ui/{0} {0} && "
                    "ln -s kiln.toml settings-{0}",
                    x));
    const std::string force = GetParam().has_force ? " --force" : "";
    for (const std::string folder :
         {"assets/ui/", "./out/../assets/ui/", "$PWD/assets/ui/", "door/", "", "door/../ui/",
          "missing/../assets/ui/", "missing/../door/"}) {
        expect_refusal(project, call(folder + x).append(force), "assets/ui/" + x);
    }
    expect_refusal(project, call("assets/art/" + x) + force, "share/" + x);
    expect_refusal(project, call("share/" + x) + force, "share/" + x);
    expect_refusal(project, call("single/" + x) + force, "single/" + x);
    expect_refusal(project, call("settings-" + x) + force, "kiln.toml");
    expect_refusal(project, call("kiln.toml") + force, "kiln.toml");
}

TEST_P(OutputPath, ReplacesNoOneElsesFile) {
    if (GetParam().has_force && !keeps_marks()) {
        GTEST_SKIP() << "this file system has no extended attributes";
    }
    project.write(named("notes"), "someone's work");
    expect_refusal(project, call(named("notes")), named("notes"));
    if (GetParam().has_force) {
        expect_success(call(named("notes")) + " --force");
        project.write(named("notes"), "painted over");
        expect_refusal(project, call(named("notes")), named("notes"));
    }
}

TEST_P(OutputPath, ReplacesAnEmptyFileAndItsOwnOutputUntilThatIsASource) {
    project.write(named("new"), "");
    expect_success(call(named("new")));
    project.write_source("ui/logo.png", png(noise(9)));
    project.build();
    expect_success(call(named("new")));

    project.rename(named("new"), named("assets/x"));
    expect_refusal(project, call(named("assets/x")), named("assets/x"));
}

TEST(OutputPaths, ALinkToAnEarlierOutputStaysALink) {
    const Project project("", small_game());
    project.build();
    const Ran ran = run_line(project, R"(ln -s far.png near.png &&
        kiln extract ui/logo -o near.png && kiln extract walls/brick -o near.png &&
        kiln extract walls/brick -o brick.png && test -L near.png && cmp far.png brick.png)");
    EXPECT_EQ(ran.status, 0) << ran.errors;
}

TEST(OutputPaths, NoCommandReplacesItsOwnInput) {
    const Project project("", small_game());
    project.write("a.png", png(noise(1)));
    ASSERT_EQ(run_line(project, "ln a.png b.png && kiln-raw a.png --copy true -o a.bin").status, 0);
    expect_refusal(project, "kiln thumbnail a.png -o b.png --force", "b.png");
    expect_refusal(project, "kiln extract a --pack a.bin -o a.bin --force", "a.bin");
    expect_refusal(project, "kiln-raw a.bin --copy true -o ./a.bin", "a.bin");
}

TEST(OutputPaths, ASourceIsKnownFromOutsideItsProject) {
    const Project project("", small_game());
    const Project elsewhere;
    elsewhere.remove("kiln.toml");
    elsewhere.write("a.png", png(noise(5)));
    expect_refusal(project,
                   fmt::format("kiln thumbnail -C {} a.png --force -o $PWD/assets/ui/logo.png",
                               elsewhere.path("")),
                   "assets/ui/logo.png");
}

TEST(OutputPaths, AFileManagerRenewsItsThumbnail) {
    const Project project("", small_game());
    project.write("cached.png", "the file manager's own copy of an older thumbnail");
    const Ran ran = run_line(project, R"($(sed -n 's/%i/assets\/ui\/logo.png/; s/%o/cached.png/;
        s/%s/8/; s/^Exec=//p' )" KILN_SOURCE "/tools/kiln-thumbnail/kiln.thumbnailer)");
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(project.read("cached.png"), HasSubstr("PNG"));
}

TEST(OutputPaths, AnExportReplacesNoSourceEvenByForce) {
    const Project project("", small_game());
    expect_refusal(project, "kiln strings export de --format xml -o assets/strings --force",
                   "assets/strings/de.xml");
    project.kiln({"strings", "export", "fr", "-o", "share"});
    project.shell("ln -s ../../share/fr.xlsx assets/strings/fr.xlsx");
    expect_refusal(project, "kiln strings export fr -o share", "share/fr.xlsx");
    expect_refusal(project, "kiln build --reports share", "share/fr.xlsx");
    project.shell("rm assets/strings/fr.xlsx && ln -s ../../share assets/strings/back");
    expect_refusal(project, "kiln build --reports share", "share/fr.xlsx");
}

TEST(OutputPaths, InitReplacesNoSourceAndNoLink) {
    const Project project("", small_game());
    expect_refusal(project, "kiln init missing/..", "assets/strings/en.xml");
    EXPECT_EQ(run_line(project, "mkdir b && ln -s away b/kiln.toml && kiln init b").status, 2);
    EXPECT_TRUE(pipeline::os::is_link(project.path("b/kiln.toml")));
}

class OldPacks : public ::testing::Test {
protected:
    OldPacks() { project.build(); }

    void edit_and_build(unsigned seed) const {
        project.write_source("ui/logo.png", png(noise(seed)));
        EXPECT_EQ(project.build().status, 0);
    }

    Project project{"", small_game()};
};

TEST_F(OldPacks, GoButNotFilesThatAreNamedLikeThem) {
    project.shell("cp -r out/desktop v1");
    edit_and_build(7);
    project.kiln({"patch", "v1", "out/desktop", "-o", "1.kpak"});
    const Files built = project.output();
    project.write("out/desktop/notes-0123456789abcdef.kpak", "mine");
    project.shell("cp 1.kpak out/desktop/update-2026123117480000.kpak; cp v1/ui-* out/desktop");
    Files mine = project.output();
    std::erase_if(mine, [&](const auto& file) { return built.contains(file.first); });
    ASSERT_EQ(mine.size(), 3);

    edit_and_build(8);
    Files wanted = project.clean_output();
    wanted.insert(mine.begin(), mine.end());
    EXPECT_TRUE(project.output() == wanted);

    project.write("out/desktop/report.html", "mine");
    project.kiln({"clean", "--all"});
    EXPECT_TRUE(project.output() == mine);
    EXPECT_EQ(project.read("out/desktop/report.html"), "mine");
}

TEST_F(OldPacks, GoEvenIfTheManifestAndTheDatabaseAreLost) {
    project.remove(".kiln");
    project.remove("out/desktop/kiln.manifest");
    project.write("out/desktop/notes-0123456789abcdef.kpak", "mine");
    edit_and_build(7);
    Files wanted = project.clean_output();
    wanted["desktop/notes-0123456789abcdef.kpak"] = "mine";
    EXPECT_TRUE(project.output() == wanted);
}

TEST_F(OldPacks, GoIfABuildWasKilledBeforeOrAfterItReplacedTheManifest) {
    const pipeline::OutputFolder folder(project.path("out/desktop"));
    const std::string manifest = project.read("out/desktop/kiln.manifest");
    folder.write_pack("unlisted", {}, bytes_of("a pack that no manifest came to list"));
    edit_and_build(7);
    EXPECT_TRUE(project.output() == project.clean_output());

    folder.write_manifest(bytes_of(manifest));
    edit_and_build(8);
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(OutputToADescriptor, GoesOnInTheFileThatTheShellOpened) {
    const Project project("", small_game());
    const Ran ran =
        project.shell(R"({ echo first; "$0" build --junit /dev/fd/1; echo last; } > log)");
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(project.read("log"), ::testing::MatchesRegex("first\n.*</testsuites?>\nlast\n"));
}

}  // namespace
}  // namespace kiln::testing
