// The files and links under assets/ that no converter takes.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/project/project.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(LinkToAShare, ThatHasGoneFailsTheBuildAndKeepsTheLastGoodPacks) {
    for (const std::string name : {"art", "art.v2", "deep/art"}) {
        const Project project("[variants.demo]", {{"deep/logo.tga", tga(noise(1))}});
        project.write("share/wall.tga", tga(noise(2)));
        std::filesystem::create_symlink(project.path("share"), project.path("assets/" + name));
        project.build();
        const Files good = project.output();

        project.remove("share");
        const Build build = project.build();
        EXPECT_EQ(build.status, 1);
        EXPECT_THAT(build.faults, ElementsAre("file-unreadable " + name));
        EXPECT_THAT(build.messages, HasSubstr(project.path("share")));
        EXPECT_TRUE(project.output() == good);
        EXPECT_EQ(project.build({"--variant", "demo"}).status, 1);

        project.write("kiln.toml", "ignore = '" + name + "/**'");
        EXPECT_THAT(project.build().faults, IsEmpty());
    }
}

TEST(UnusedFiles, GetOneWarningForEachExtension) {
    const Project project("",
                          {{"a/x.meta", "1"}, {"b/y.META", "2"}, {"z.meta", "3"}, {"run.gd", "4"}});
    const Build build = project.build();
    EXPECT_THAT(build.faults, ElementsAre("file-unused run.gd", "file-unused z.meta"));
    EXPECT_THAT(build.messages, HasSubstr("nothing uses 3 .meta files"));
    EXPECT_THAT(build.messages, HasSubstr(R"(ignore = ["**/*.meta"])"));
}

/// Returns the patterns of all the lines that the warnings suggest, as one list.
std::string suggested_patterns(const std::string& messages) {
    constexpr std::string_view kStart = "ignore = [";
    std::string patterns;
    for (std::size_t at = 0; (at = messages.find(kStart, at)) != std::string::npos;) {
        at += kStart.size();
        patterns += messages.substr(at, messages.find("] at the top", at) - at) + ", ";
    }
    return patterns;
}

TEST(UnusedFiles, AreAllThatTheSuggestedLinesIgnore) {
    Files sources = small_game();
    sources["old.txt/logo.tga"] = tga(noise(3));
    for (const char* name : {"notes.xml", "ui/[old] menu.xml", "docs/{a}/b.xml", "LICENSE",
                             "ui/walls", "read me.txt"}) {
        sources[name] = "x";
    }
    const Project project("", sources);
    const Build warned = project.build();
    EXPECT_EQ(warned.faults.size(), 3);
    const Files packs = project.output();

    project.write("kiln.toml", "ignore = [" + suggested_patterns(warned.messages) + "]");
    EXPECT_THAT(project.build().faults, IsEmpty()) << warned.messages;
    EXPECT_TRUE(project.output() == packs) << warned.messages;
}

}  // namespace
}  // namespace kiln::testing
