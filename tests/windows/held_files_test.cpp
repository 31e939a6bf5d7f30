#include <gmock/gmock.h>

#include <thread>

#include "kiln/texture.h"
#include "pipeline/os/file.h"
#include "pipeline/os/memory.h"
#include "pipeline/os/windows/win32.h"
#include "tests/project/background_kiln.h"

namespace kiln::testing {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Opens a file as most programs do: others may read it, and do nothing else.
pipeline::os::Descriptor hold(const std::string& path, DWORD access) {
    return pipeline::os::checked(CreateFileW(pipeline::os::native_path(path).c_str(), access,
                                             FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr),
                                 "hold", path);
}

TEST(HeldFiles, ThatAGameHasMappedLetABuildPublishAndGoLater) {
    const Project project(kRaw, small_game());
    project.build();
    {
        std::array<Pack, 32> slots;
        MappedPacks game(slots);
        ASSERT_EQ(game.open(project.path("out/desktop")), Error::kNone);
        for (const unsigned seed : {3, 4}) {
            project.write_source("walls/brick.tga", tga(noise(seed)));
            EXPECT_THAT(project.build().faults, IsEmpty());
            EXPECT_EQ(project.image("walls/brick").pixels, noise(seed).pixels);
        }
        EXPECT_TRUE(game.is_outdated(project.path("out/desktop")));
        EXPECT_TRUE(game.packs().get(TextureId("walls/brick")));
    }
    project.build();
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(HeldFiles, AnOldPackThatCannotGoIsNotForgotten) {
    const Project project(kRaw, {{"a.tga", tga(noise(1))}});
    project.build();
    const Files first = project.files("out/desktop");
    const auto pack =
        std::ranges::find_if(first, [](const auto& it) { return it.first.ends_with(".kpak"); });
    {
        const auto scanner = hold(project.path("out/desktop/" + pack->first), GENERIC_READ);
        project.write_source("a.tga", tga(noise(2)));
        EXPECT_THAT(project.build().faults, IsEmpty());
        EXPECT_TRUE(project.has("out/desktop/" + pack->first));
    }
    project.build();
    EXPECT_TRUE(project.output() == project.clean_output());
}

TEST(HeldFiles, AScannerIsWaitedFor) {
    const Project project("", {{"a.txt", "old"}});
    const std::jthread scanner([file = hold(project.path("assets/a.txt"), GENERIC_READ)]() mutable {
        std::this_thread::sleep_for(300ms);
        file = pipeline::os::Descriptor();
    });
    pipeline::os::write_file(project.path("assets/a.txt"), bytes_of("new"));
    EXPECT_EQ(project.files("assets"), (Files{{"a.txt", "new"}}));
}

TEST(HeldFiles, OneThatIsNeverLetGoIsNamedAndStaysWhole) {
    const Project project("", {{"a.txt", "old"}});
    const auto excel = hold(project.path("assets/a.txt"), GENERIC_READ);
    EXPECT_THAT([&] { pipeline::os::write_file(project.path("assets/a.txt"), bytes_of("new")); },
                ::testing::ThrowsMessage<std::system_error>(HasSubstr("a.txt; close the program")));
    EXPECT_EQ(project.files("assets"), (Files{{"a.txt", "old"}}));
}

TEST(HeldFiles, AWorkbookThatExcelHasOpenIsBuiltWhenItIsSaved) {
    const Project project("", {{"strings/en.xml", sheet({{"Greeting", "Hello"}})}});
    const auto excel = hold(project.path("assets/strings/en.xml"), GENERIC_READ | GENERIC_WRITE);
    BackgroundKiln watch(project, {"watch"});
    ASSERT_TRUE(watch.says("1 converted")) << watch.log();
    EXPECT_EQ(project.texts("en").at("Greeting"), "Hello");

    const std::string saved = sheet({{"Greeting", "Good morning"}});
    DWORD count = 0;
    WriteFile(pipeline::os::handle_of(excel), saved.data(), static_cast<DWORD>(saved.size()),
              &count, nullptr);
    ASSERT_TRUE(watch.says("1 converted")) << watch.log();
    EXPECT_EQ(project.texts("en").at("Greeting"), "Good morning");
}

TEST(HeldFiles, AReportThatATranslatorHasOpenIsSkipped) {
    const Project project("", small_game());
    project.build({"--reports", "reports"});
    const auto excel = hold(project.path("reports/de.xlsx"), GENERIC_READ);
    project.write_source("strings/en.xml", sheet({{"Greeting", "Hi <player>!"}, {"Bye", "Bye"}}));
    const Ran ran = project.run({"kiln", "build", "--reports", "reports"});
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.errors, HasSubstr("de.xlsx: not written, since someone has it open"));
}

TEST(HeldFiles, TheDatabaseOfAWatcherIsNotSaidToBeCleaned) {
    const Project project("", small_game());
    project.build();
    const auto watcher = hold(project.path(".kiln/kiln.db"), GENERIC_READ);
    EXPECT_THAT(project.run({"kiln", "clean", "--all"}).errors, HasSubstr("stop `kiln watch`"));
}

TEST(Locks, ShareOutTheMemoryUntilTheyAreDestroyed) {
    constexpr std::uint64_t kBudget = 256 << 20;
    auto first = std::make_unique<pipeline::os::MemoryShare>(kBudget, kBudget, [] {});
    const pipeline::os::MemoryShare second(1, kBudget, [&] { first.reset(); });
    EXPECT_EQ(first, nullptr);
}

}  // namespace
}  // namespace kiln::testing
