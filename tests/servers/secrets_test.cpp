// A source can pull nothing into a pack but other assets, and never a pointer of Git LFS.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

#include "tests/project/project.h"
#include "tests/support/maya_file.h"

namespace kiln::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// Its 72 bytes are also two triangles' corners, and a heightmap of 6×6 points.
const std::string kMadeUpSecret =
    "token=made-up-0123456789token=MADE-UP-9876543210token=Made-Up-5647382910";

const std::string kPointer =
    "version https://git-lfs.github.com/spec/v1\noid sha256:" + std::string(64, 'a') +
    "\nsize 72\n";

const std::string kCopiesBins = "[[rule]]\nmatch = '**/*.bin'\ncopy = true\n";

/// A way for a source to name another file.
struct Naming {
    std::string source;
    std::string extension;
    std::string (*text)(const std::string& path);
};

std::string gltf_with_buffer(const std::string& path) {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}],
        "buffers": [{"byteLength": 72, "uri": ")" +
           path + "\"}]}";
}

std::string obj_with_library(const std::string& path) {
    return "mtllib " + path + "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
}

std::string maya_with_reference(const std::string& path) {
    return maya_file(R"(file -r -ns "a" -rfn "aRN" -typ "mayaAscii" ")" + path + "\";\n");
}

std::string map_around(const std::string& content) {
    return R"(<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">)" +
           content + "</map>";
}

std::string map_with_tileset(const std::string& path) {
    return map_around(
        R"(<tileset firstgid="1" source=")" + path +
        R"("/><layer name="a" width="1" height="1"><data encoding="csv">1</data></layer>)");
}

std::string map_with_template(const std::string& path) {
    return map_around(R"(<objectgroup name="a"><object id="1" template=")" + path +
                      "\"/></objectgroup>");
}

std::string terrain_with_heightmap(const std::string& path) {
    return "highest = 1\nheightmap = '" + path + "'";
}

const std::array kNamings{
    Naming{"a.gltf", "bin", gltf_with_buffer}, Naming{"b.obj", "mtl", obj_with_library},
    Naming{"c.ma", "ma", maya_with_reference}, Naming{"a.tmx", "tsx", map_with_tileset},
    Naming{"b.tmx", "tx", map_with_template},  Naming{"a.terrain", "r16", terrain_with_heightmap}};

/// Has a source of each sort name `stem` with its own extension, and expects each to be refused.
void expect_each_to_refuse(const Project& project, const std::string& stem,
                           const std::string& cause) {
    for (const Naming& naming : kNamings) {
        project.write_source(naming.source, naming.text(stem + "." + naming.extension));
    }
    const Build build = project.build({"--keep-going"});
    for (const Naming& naming : kNamings) {
        EXPECT_THAT(build.faults, Contains("file-unreadable " + naming.source)) << stem;
        EXPECT_THAT(build.messages, HasSubstr(naming.extension + ", which " + cause)) << stem;
    }
    for (const auto& [name, content] : project.files("out")) {
        EXPECT_THAT(content, Not(HasSubstr(kMadeUpSecret.substr(0, 12)))) << name;
    }
}

void write_one_of_each(const Project& project, const std::string& stem,
                       const std::string& content) {
    for (const Naming& naming : kNamings) {
        project.write(stem + "." + naming.extension, content);
    }
}

/// Runs a line of shell for each extension, which is "$e" in it.
void for_each_extension(const Project& project, const std::string& line) {
    for (const Naming& naming : kNamings) {
        ASSERT_EQ(project.shell("e=" + naming.extension + "; " + line).status, 0);
    }
}

TEST(SideFiles, AreRefusedIfHiddenOrOutsideAssets) {
    const Project project;
    for (const char* stem : {".git/key", "assets/.svn/key", "assets/.key", "src/key"}) {
        write_one_of_each(project, stem, kMadeUpSecret);
    }
    expect_each_to_refuse(project, "../.git/key", "is hidden (\".git\")");
    expect_each_to_refuse(project, ".svn/key", "is hidden (\".svn\")");
    expect_each_to_refuse(project, ".key", "is hidden");
    expect_each_to_refuse(project, "../src/key", "is not an asset");
}

TEST(SideFiles, AreRefusedThroughLinksThatTheScanIgnores) {
    const Project project("ignore = 'side'");
    write_one_of_each(project, ".git/refs/key", kMadeUpSecret);
    project.shell("mkdir assets/side && ln -s ../../.git/refs assets/side/folder");
    for_each_extension(project,
                       "ln -s ../../.git/refs/key.$e assets/side/file.$e && "
                       "ln -s /dev/zero assets/side/device.$e && "
                       "ln -s /proc/version assets/side/kernel.$e && mkfifo assets/side/pipe.$e");
    expect_each_to_refuse(project, "side/folder/key", "leads into the hidden folder \".git\"");
    expect_each_to_refuse(project, "side/file", "leads into the hidden folder \".git\"");
    for (const char* stem : {"side/device", "side/kernel", "side/pipe"}) {
        expect_each_to_refuse(project, stem, "is or leads to a device");
    }
}

TEST(SideFiles, AreRefusedIfTheyArePointersOfGitLfs) {
    const Project project("ignore = 'side'");
    write_one_of_each(project, "assets/side/large", kPointer);
    expect_each_to_refuse(project, "side/large", "is only Git LFS's pointer");
}

TEST(SideFiles, KeepNoResultOnceALinkLeadsToASecretOfTheSameBytes) {
    const Project project("ignore = 'side'", {{"a.terrain", terrain_with_heightmap("side/h.r16")}});
    project.write("art/h.r16", kMadeUpSecret);
    project.write(".keys/h.r16", kMadeUpSecret);
    for (int round = 0; round < 2; ++round) {
        project.shell("ln -sfn ../art assets/side");
        EXPECT_THAT(project.build().faults, IsEmpty());
        project.shell("ln -sfn ../.keys assets/side");
        EXPECT_THAT(project.build().faults, ElementsAre("file-unreadable a.terrain"));
        EXPECT_THAT(project.build().converted, IsEmpty());
    }
}

TEST(SideFiles, OfAConvertersOwnCommandMayLieAnywhereButInHiding) {
    const Project project("", {{"a.terrain", terrain_with_heightmap("../art/h.r16")},
                               {"b.terrain", terrain_with_heightmap("../.keys/h.r16")}});
    project.write("art/h.r16", kMadeUpSecret);
    project.write(".keys/h.r16", kMadeUpSecret);
    EXPECT_EQ(project.run({"kiln-terrain", "assets/a.terrain", "-o", "a.kpak"}).status, 0);
    EXPECT_THAT(project.run({"kiln-terrain", "assets/b.terrain", "-o", "b.kpak"}).errors,
                HasSubstr("is hidden"));
}

TEST(SideFiles, AreNeverReadForAnEntityOfXml) {
    const Project project;
    project.write(".keys/key", kMadeUpSecret);
    const std::string doctype =
        fmt::format("<!DOCTYPE a [<!ENTITY key SYSTEM \"{}\">]>", project.path(".keys/key"));
    project.write_source("a.tmx", doctype + map_around(R"(<properties><property name="a">&key;)"
                                                       "</property></properties>"));
    project.write_source("a.dae", doctype + R"(<COLLADA version="1.4.1"><library_visual_scenes>
        <visual_scene id="s"><node name="&key;"/></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)");
    EXPECT_THAT(project.build({"--keep-going"}).faults, Contains("file-unreadable a.tmx"));
    for (const auto& [name, content] : project.files("out")) {
        EXPECT_THAT(content, Not(HasSubstr("made-up"))) << name;
    }
}

TEST(FontFiles, MayLieOutsideAssetsButAreNeitherHiddenNorPointers) {
    const Project project(
        "fonts.a = {faces = 'fonts/a.ttf', size = 9}\nboxes.b = {font = 'a', width = 99}",
        {{"strings/en.xml", grid({{"Label", "Text", "Box"}, {"A", "a", "b"}})}});
    project.write(".keys/a.ttf", kMadeUpSecret);
    project.write("large/a.ttf", kPointer);
    project.write("plain/a.ttf", kMadeUpSecret);
    for (const auto& [folder, cause] : {std::array{".keys", "hidden folder \".keys\""},
                                        {"large", "git lfs pull"},
                                        {"plain", "not a TrueType"}}) {
        project.shell(fmt::format("ln -sfn {} fonts", folder));
        EXPECT_THAT(project.build().messages, HasSubstr(cause));
    }
}

TEST(LinkedSources, AreRefusedIfTheyLeadToWhatIsHiddenOrOfTheSystem) {
    const Project project(kCopiesBins, {{"good.bin", "good"}});
    project.write(".git/refs/key.bin", kMadeUpSecret);
    project.write("src/.env", kMadeUpSecret);
    project.shell(
        "ln -s .git/refs hop && cd assets && ln -s ../.git/refs/key.bin file.bin && "
        "ln -s ../.git/refs folder && ln -s ../hop/key.bin hop.bin && ln -s ../src/.env env.bin && "
        "ln -s /proc/version kernel.bin && ln -s /sys/kernel sys && ln -s /dev/zero zero.bin");
    const Build build = project.build({"--keep-going"});
    EXPECT_THAT(build.faults, ElementsAre("file-unreadable env.bin", "file-unreadable file.bin",
                                          "file-unreadable folder", "file-unreadable hop.bin",
                                          "file-unreadable kernel.bin", "file-unreadable sys",
                                          "file-unreadable zero.bin"));
    EXPECT_THAT(build.messages,
                AllOf(HasSubstr("this link leads to the hidden file \".env\""),
                      HasSubstr("this link leads into the hidden folder \".git\"")));
    EXPECT_EQ(project.raw("file") + project.raw("hop") + project.raw("good"), "good");
}

TEST(LinkedSources, OfAProjectInAHiddenFolderReachOnlyTheProjectAndMarkedShares) {
    const Project home;
    home.write(".jenkins/jobs/game/kiln.toml", kCopiesBins);
    home.write(".jenkins/jobs/game/assets/a.terrain", terrain_with_heightmap("art/h.r16"));
    home.write(".jenkins/art/h.r16", kMadeUpSecret);
    home.write(".jenkins/art/.cache/key", kMadeUpSecret);
    home.shell("ln -s ../../../art .jenkins/jobs/game/assets/art");
    const Words build{"kiln", "-C", ".jenkins/jobs/game", "build", "--strict"};
    EXPECT_THAT(home.run(build).errors, HasSubstr("hidden folder \".jenkins\""));

    home.write(".jenkins/art/.kiln-share", "");
    home.write(".jenkins/jobs/game/own/a", "own");
    home.shell("ln -s ../own/a .jenkins/jobs/game/assets/own.bin");
    EXPECT_EQ(home.run(build).status, 0);

    home.shell("ln -s .cache/key .jenkins/art/key.bin");
    EXPECT_THAT(home.run(build).errors, HasSubstr("hidden folder \".cache\""));
}

TEST(LinkedSources, IncludeTheAssetsFolderItself) {
    const Project project(kCopiesBins);
    project.write(".secret/key.bin", kMadeUpSecret);
    project.shell("rm -rf assets && ln -s .secret assets");
    EXPECT_THAT(project.build().messages, HasSubstr("hidden folder \".secret\""));
    EXPECT_FALSE(project.has("out/desktop/" + std::string(kManifestFile)));
}

TEST(LinkedSources, MayLeadToAShareInAnyHiddenFolderOnceItIsMarked) {
    const Project home;
    home.write(".studio/art/film.bin", "film");
    home.write(".studio/keys/key", kMadeUpSecret);
    const Project project(kCopiesBins, {{"own.bin", "own"}});
    project.shell(fmt::format("ln -s '{}' assets/art", home.path(".studio/art")));
    EXPECT_THAT(project.build().messages, HasSubstr("named .kiln-share in the share"));

    home.write(".studio/art/.kiln-share", "");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("art/film"), "film");

    home.shell("ln -s ../keys/key .studio/art/key.bin");
    EXPECT_THAT(project.build().faults, ElementsAre("file-unreadable art/key.bin"));
}

/// Its command copies the file that the source names, as a compiler follows an #include.
class IncludingCommand : public ::testing::Test {
protected:
    void set_up(const std::string& tool, const std::string& more_words = "") const {
        project.write("kiln.toml",
                      fmt::format("ignore = '*.meta'\n[[rule]]\nmatch = '*.glsl'\ncommand = "
                                  "['{}', '{{in}}', '{{out}}', '{{depfile}}', {}]",
                                  tool, more_words));
        project.write(tool,
                      "#!/bin/sh\nf=$(cat \"$1\"); cat \"$f\" \"$1\" >\"$2\"; "
                      "echo \"o: $f\" >\"$3\"");
        project.shell("chmod +x " + tool);
    }

    Build include(const std::string& path) const {
        project.write_source("a.glsl", path);
        return project.build();
    }

    void SetUp() override {
        project.write("lib/common.h", "common");
        project.write("lib/large.h", kPointer);
        project.write(".git/config", kMadeUpSecret);
        project.write(".tools/lib/own.h", "own");
        set_up("tools/cc");
    }

    Project project;
};

TEST_F(IncludingCommand, MayReadAnyFileButASecretOrAPointer) {
    project.shell("ln -s ../.git/config lib/link.h");
    EXPECT_THAT(include(".git/config").messages, HasSubstr("reads .git/config, which is hidden"));
    EXPECT_THAT(include("lib/link.h").messages, HasSubstr("hidden folder \".git\""));
    EXPECT_THAT(include("/proc/version").messages, HasSubstr("a file of the system"));
    EXPECT_THAT(include("lib/large.h").messages, HasSubstr("lib/large.h, which is only Git LFS"));
    EXPECT_THAT(project.output(), IsEmpty());
    EXPECT_THAT(include("lib/common.h").faults, IsEmpty());
    EXPECT_THAT(include("/dev/null").faults, IsEmpty());
}

TEST_F(IncludingCommand, MayReadHiddenFilesOfItsOwnOrThatItsWordsName) {
    EXPECT_EQ(include(".tools/lib/own.h").status, 1);
    set_up(".tools/bin/cc");
    project.write(".tools/credentials", kMadeUpSecret);
    EXPECT_THAT(include(".tools/credentials").messages, HasSubstr("is hidden"));
    EXPECT_THAT(include(".tools/lib/own.h").faults, IsEmpty());
    set_up("tools/cc", "'--config=.tools/lib/own.h'");
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_THAT(project.build().converted, IsEmpty());
}

TEST_F(IncludingCommand, IsNotGivenASecretOrAPointerBesideItsSource) {
    set_up("tools/cc", "'{in}.meta'");
    project.shell("mkdir -p assets && ln -s ../.git/config assets/a.glsl.meta");
    EXPECT_THAT(include("lib/common.h").messages, HasSubstr("a.glsl.meta, which leads into"));
    project.shell("ln -sf ../lib/large.h assets/a.glsl.meta");
    EXPECT_THAT(project.build().messages, HasSubstr("a.glsl.meta, which is only Git LFS"));
}

TEST(LfsPointers, AreRefusedAsSourcesCompanionsProgramsAndOutputs) {
    const Project project(kCopiesBins + R"(
        [[rule]]
        match = 'a.bank'
        command = ['cp', '{in}', '{out}']
        [[rule]]
        match = 'b.bank'
        command = ['sh', '-c', 'cat large >"$0"', '{out}']
        [[rule]]
        match = 'c.bank'
        command = ['./large', '{out}'])",
                          {{"a.bank", kPointer},
                           {"b.bank", "b"},
                           {"c.bank", "c"},
                           {"d.bin", kPointer},
                           {"e.tga", tga(noise(1))},
                           {"e.mip1.tga", kPointer}});
    project.write("large", kPointer);
    const Build build = project.build({"--keep-going"});
    EXPECT_EQ(build.faults.size(), 5) << build.messages;
    std::istringstream messages(build.messages);
    for (std::string line; std::getline(messages, line);) {
        EXPECT_THAT(line, HasSubstr("git lfs pull"));
    }
    for (const auto& [name, content] : project.output()) {
        EXPECT_THAT(content, Not(HasSubstr("git-lfs"))) << name;
    }
}

}  // namespace
}  // namespace kiln::testing
