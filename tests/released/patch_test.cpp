// `kiln patch` from the released packs to what today's programs build from the same sources.
#include <filesystem>
#include <sstream>

#include "kiln/raw.h"
#include "kiln/texture.h"
#include "kiln/verify.h"
#include "tests/project/project.h"
#include "tests/released/release.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

template <int Minor>
class ReleasePatch : public Release<Minor> {
protected:
    using Release<Minor>::path;

    ReleasePatch() { copy_in("project", ""); }

    void copy_in(const std::string& from, const std::string& to) const {
        using std::filesystem::copy_options;
        std::filesystem::copy(path(from), project.path(to),
                              copy_options::recursive | copy_options::overwrite_existing);
    }

    Ran build_and_patch(const std::string& old = path("packs")) const {
        project.kiln({"build"});
        return project.run({"kiln", "patch", old, "out/desktop", "-o", "new.kpak"});
    }

    /// Expects the mounted packs to hold each entry of the project's last build.
    void expect_the_new_build() const {
        OpenBuild(project).packs().for_each([&](const Entry& entry) {
            EXPECT_EQ(this->build.packs().find(entry.kind, entry.id)->checksum, entry.checksum)
                << entry.name;
        });
    }

    Project project;
};

using Release01Patch = ReleasePatch<1>;
using Release02Patch = ReleasePatch<2>;

TEST_F(Release01Patch, LeadsToTheAssetsOfANewBuild) {
    copy_in("update/assets", "assets");
    project.remove("assets/notes/old.txt");
    ASSERT_EQ(build_and_patch().status, 0);
    ASSERT_EQ(build.mount_patch(project.path("new.kpak")), Error::kNone);
    EXPECT_EQ(verify(build.packs().packs().back()), Error::kNone);

    EXPECT_EQ(text_of(get<Raw>("notes/new").bytes), "This note comes.\n");
    EXPECT_EQ(build.packs().get(RawId("notes/old")).error(), Error::kNotFound);
    EXPECT_THAT(numbers_of(get<Texture>("art/brick").mip(0).bytes.first(2)), ElementsAre(0x1f, 0));
    expect_the_new_build();
}

// If this fails, a layout's new field is set for sources that 0.1 packed without it.
// The released loader lacks the type of a mesh's normals, and a clip's batches.
TEST_F(Release01Patch, OfUnchangedSourcesNeedsANewGameOnlyForItsScenesAndClips) {
    const Ran patch = build_and_patch();
    EXPECT_THAT(patch.errors, HasSubstr("0 added"));
    EXPECT_THAT(patch.errors, HasSubstr("new game executable: the scene models/arm"));
    EXPECT_THAT(patch.errors, Not(HasSubstr("full download")));
    OpenBuild(project).packs().for_each([](const Entry& entry) {
        EXPECT_TRUE(entry.version == 1 || entry.kind == Kind::kScene || entry.kind == Kind::kClip)
            << entry.name;
    });
}

TEST_F(Release01Patch, SaysThatOtherColumnsNeedANewExecutable) {
    project.write_source("tables/units.csv", "Id,Armor\nid,int\nowl,3\n");
    EXPECT_THAT(build_and_patch().errors,
                HasSubstr("new game executable: the columns of tables/units have changed"));
}

TEST_F(Release01Patch, AllowsTheBuffersTheRoomThatTheGeneratedHeaderLeft) {
    const auto add_text = [&](std::size_t size) {
        project.write_source("strings/more.en.csv", "Label,Text\nMore," + std::string(size, 'a'));
    };
    project.kiln({"build"});
    std::filesystem::copy(project.path("out/desktop"), project.path("old"));
    add_text(100);
    EXPECT_THAT(build_and_patch("old").errors, Not(HasSubstr("BufferSize")));
    add_text(5000);
    EXPECT_THAT(build_and_patch("old").errors, HasSubstr("kLanguageBufferSize, which was 4096"));
}

TEST_F(Release01Patch, SaysWhenAFullDownloadWouldDoAsWell) {
    project.write_source("notes/film.txt", std::string(1 << 20, 'a'));
    EXPECT_THAT(build_and_patch().errors, HasSubstr("a full download of"));
}

TEST_F(Release01Patch, SaysThatAReleaseThatItCannotReadNeedsAFullDownload) {
    copy_in("packs", "old");
    std::string manifest = project.read("old/kiln.manifest");
    manifest[4] = 99;  // The container's version.
    project.write("old/kiln.manifest", manifest);
    const Ran patch = build_and_patch("old");
    EXPECT_EQ(patch.status, 1);
    EXPECT_THAT(patch.errors, HasSubstr("built by a newer Kiln"));
    EXPECT_THAT(patch.errors, HasSubstr("ship the new build as a full download"));
}

TEST_F(Release02Patch, LeadsToTheAssetsOfANewBuildAndNeedsNoNewLoader) {
    copy_in("update/assets", "assets");
    const Ran patch = build_and_patch();
    ASSERT_EQ(patch.status, 0) << patch.errors;
    EXPECT_THAT(patch.errors, HasSubstr("1 added"));

    // A newer ICU has other names of months and other letters, which may need a larger buffer.
    std::istringstream lines(patch.errors);
    for (std::string line; std::getline(lines, line);) {
        EXPECT_THAT(line, ::testing::AnyOf(Not(HasSubstr("new game executable")),
                                           HasSubstr("for kLanguageBufferSize")));
    }
    ASSERT_EQ(build.mount_patch(project.path("new.kpak")), Error::kNone);
    expect_the_new_build();
}

}  // namespace
}  // namespace kiln::testing
