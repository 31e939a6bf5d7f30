// What a build adds to a cache that has lost results, or that has other ones.
#include <gmock/gmock.h>

#include <filesystem>

#include "formats/pack/storage.h"
#include "pipeline/cache/shared_cache.h"
#include "pipeline/os/file.h"
#include "tests/servers/checkout.h"
#include "tests/support/nginx.h"

namespace kiln::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Files many_textures(unsigned count) {
    Files sources;
    for (unsigned seed = 0; seed < count; ++seed) {
        sources[std::to_string(seed) + ".tga"] = tga(noise(seed));
    }
    return sources;
}

/// Removes every `nth` of the files below a folder.
void prune(const std::string& folder, std::size_t nth) {
    const std::vector<std::filesystem::directory_entry> entries(
        std::filesystem::recursive_directory_iterator(folder), {});
    std::size_t count = 0;
    for (const std::filesystem::directory_entry& entry : entries) {
        if (entry.is_regular_file() && count++ % nth == 0) {
            std::filesystem::remove(entry);
        }
    }
}

void expect_refills(const std::string& place, const std::string& root) {
    const Words options{"--cache", place};
    const Project warm("", small_game());
    warm.build(options);
    for (const char* part : {"", "/ac", "/cas"}) {
        for (const std::size_t nth : {1, 3}) {
            prune(root + part, nth);
            const Build idle = warm.build(options);
            EXPECT_THAT(idle.converted, IsEmpty());
            EXPECT_THAT(idle.faults, IsEmpty());
            EXPECT_THAT(Project("", small_game()).build(options).converted, IsEmpty()) << part;
        }
    }
}

TEST(Refill, AnIdleBuildPutsBackWhatAFolderHasLost) {
    const pipeline::os::TemporaryFolder cache;
    expect_refills(cache.path(), cache.path());
}

TEST(Refill, AnIdleBuildPutsBackWhatAServerHasLost) {
    const Nginx server;
    expect_refills(server.url(), server.root());
}

TEST(Refill, SendsOnlyWhatWasLostAndOtherwiseAsksOnlyForASample) {
    const Nginx server;
    const Project warm("", many_textures(100));
    const Words options{"--cache", server.url()};
    warm.build(options);
    const std::string log = server.root() + "/../requests.log";
    const auto requests_of_a_build = [&](const std::string& start) {
        std::filesystem::resize_file(log, 0);
        warm.build(options);
        return count_of(start, std::string(text_of(pipeline::os::read_file(log))));
    };
    EXPECT_LE(requests_of_a_build(" /"), 65);
    prune(server.root() + "/cas", 2);
    EXPECT_EQ(requests_of_a_build("PUT /cas/"), 50);
    EXPECT_THAT(Project("", many_textures(100)).build(options).converted, IsEmpty());
}

TEST(Refill, AnIdleBuildSaysNothingOfACacheThatIsDown) {
    Nginx server;
    const Project warm("", small_game());
    warm.build({"--cache", server.url()});
    EXPECT_THAT(server.stop(), Contains(StartsWith("PUT")));
    EXPECT_THAT(warm.build({"--cache", server.url()}).faults, IsEmpty());
}

/// Results of one key, which are told apart by their summaries.
class Replacing : public ::testing::Test {
protected:
    using Dependencies = std::vector<pipeline::Dependency>;
    enum class Age { kNew, kOld };

    static pipeline::Dependency file(const std::string& path, const std::string& content) {
        return {pipeline::Probe::kContent, path, pipeline::digest_of(bytes_of(content))};
    }

    void share(const std::string& summary, Age age, const Dependencies& dependencies = {}) {
        share({.details = {.dependencies = dependencies, .summary = to_buffer(summary)},
               .started = age == Age::kNew ? 1 : 0});
    }

    void share(pipeline::StepResult result) {
        std::array items{pipeline::CacheItem{{}, &result}};
        cache.share(items);
        EXPECT_TRUE(items[0].is_done);
    }

    std::string fetch(const Dependencies& present = {}) {
        pipeline::StepResult result;
        std::array items{pipeline::CacheItem{{}, &result}};
        cache.fetch(items, [&](auto wanted) { return std::ranges::includes(present, wanted); });
        return items[0].is_done ? std::string(text_of(result.details.summary)) : "nothing";
    }

    pipeline::os::TemporaryFolder folder;
    pipeline::ObjectStore store{folder.path() + "/store"};
    pipeline::SharedCache cache{{folder.path() + "/cache"}, store, 1};
};

TEST_F(Replacing, ANewResultTakesThePlaceOfTheOldAndARefillDoesNotUndoThat) {
    share("wrong", Age::kNew);
    share("right", Age::kNew);
    EXPECT_EQ(fetch(), "right");
    share("wrong", Age::kOld);
    EXPECT_EQ(fetch(), "right");
}

TEST_F(Replacing, RemovesAResultThatStoppedBeforeItReadAsMuch) {
    share("wrong", Age::kNew);
    share("one", Age::kNew, {file("a", "1")});
    EXPECT_EQ(fetch({file("a", "2")}), "nothing");
    share("two", Age::kOld, {file("a", "2"), file("b", "1")});
    EXPECT_EQ(fetch({file("a", "1")}), "one");
    EXPECT_EQ(fetch({file("a", "2"), file("b", "1")}), "two");
}

TEST_F(Replacing, AnObjectThatClaimsToUnpackToGigabytesIsRefused) {
    formats::OwnedEntry entry{Kind::kRaw, 1, "a", Buffer(1000)};
    formats::compress(entry);
    const std::uint64_t claimed = 4'000'000'000;
    std::memcpy(&entry.bytes[offsetof(layout::ZstdHeader, size)], &claimed, sizeof claimed);
    Buffer memory;
    EXPECT_EQ(formats::unpack(entry.view(), memory).error(), Error::kDamaged);
    EXPECT_EQ(memory.capacity(), 0);

    const Buffer object = formats::write_pack({entry.view()});
    share({.object = store.put(object), .outputs = pipeline::outputs_of(*Pack::open(object))});
    EXPECT_EQ(fetch(), "nothing");
    EXPECT_TRUE(cache.warning());
}

}  // namespace
}  // namespace kiln::testing
