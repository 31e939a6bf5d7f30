// Servers that are busy, that answer as S3 or bazel-remote do, or that send too much.
#include <fmt/chrono.h>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <atomic>

#include "pipeline/cache/action_result.h"
#include "tests/servers/checkout.h"
#include "tests/servers/scripted_server.h"

namespace kiln::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

using Asked = ScriptedServer::Request;
using Answer = std::optional<std::string>;

class RealCache : public ::testing::Test {
protected:
    Build check_out_and_build(const Files& sources = small_game(), Words options = {}) const {
        options.insert(options.end(), {"--cache", server.url()});
        return Project("", sources).build(options);
    }

    void expect_all_restored() const {
        const Build build = check_out_and_build();
        EXPECT_EQ(build.messages, "");
        EXPECT_THAT(build.converted, IsEmpty());
    }

    /// Builds one source. The first request gets a 429, and so does any that comes too soon.
    void expect_to_wait_as_told(std::string (*spell)(std::time_t now, std::time_t end)) {
        std::time_t end = 0;
        int refused = 0;
        server.follow([&](Asked& /*asked*/) -> Answer {
            const auto now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
            end = end == 0 ? now + 2 : end;
            if (now >= end) {
                return std::nullopt;
            }
            ++refused;
            return http_reply(429, "", "Retry-After: " + spell(now, end) + "\r\n");
        });
        EXPECT_EQ(check_out_and_build(one_source).messages, "");
        server.follow({});
        EXPECT_EQ(refused, 1);
    }

    const Files one_source{{"a.tga", tga(noise(1))}};
    ScriptedServer server;
};

TEST_F(RealCache, IsAskedAgainAfterEachKindOfPassingFault) {
    const Words faults{http_reply(503),
                       http_reply(429),
                       http_reply(500),
                       http_reply(502),
                       http_reply(504),
                       http_reply(408),
                       "",
                       http_reply(200, "cut short").substr(0, 60)};
    Names asked_before;
    server.follow([&](Asked& asked) -> Answer {
        const bool is_first = asked_before.insert(asked.method + asked.path).second;
        return is_first ? Answer(faults[asked_before.size() % faults.size()]) : std::nullopt;
    });
    EXPECT_EQ(check_out_and_build().messages, "");
    server.follow([&, asked_again = Names()](Asked& asked) mutable -> Answer {
        const bool is_first = asked_again.insert(asked.path).second;
        return is_first ? Answer(faults[asked_again.size() % faults.size()]) : std::nullopt;
    });
    expect_all_restored();
}

TEST_F(RealCache, IsLeftAloneForTheSecondsOfRetryAfter) {
    expect_to_wait_as_told(
        [](std::time_t now, std::time_t end) { return std::to_string(end - now); });
}

TEST_F(RealCache, IsLeftAloneUntilTheDateOfRetryAfter) {
    expect_to_wait_as_told([](std::time_t /*now*/, std::time_t end) {
        return fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(end));
    });
}

TEST_F(RealCache, IsGivenUpIfItAsksForMoreTimeThanIsAllowed) {
    std::atomic<int> requests = 0;
    server.follow([&](Asked& /*asked*/) {
        ++requests;
        return http_reply(503, "", "Retry-After: 3600\r\n");
    });
    const Build build = check_out_and_build(one_source);
    EXPECT_EQ(build.status, 0);
    EXPECT_THAT(build.messages, HasSubstr("status 503, and asks for a wait of 3600 s"));
    EXPECT_EQ(requests, 1);
}

TEST_F(RealCache, ThatAlwaysFailsForOneFileStillGivesTheOthers) {
    const Files sources{{"a.tga", tga(noise(1))}, {"b.tga", tga(noise(2))}};
    check_out_and_build(sources);
    server.follow([bad = std::string()](Asked& asked) mutable -> Answer {
        bad = bad.empty() ? asked.path : bad;
        return asked.path == bad && asked.method == "GET" ? Answer(http_reply(500)) : std::nullopt;
    });
    const Build build = check_out_and_build(sources);
    EXPECT_THAT(build.messages, HasSubstr("status 500"));
    EXPECT_EQ(build.restored.size(), 1);
}

Answer as_s3_does(Asked& asked) {
    return asked.method == "GET" && !asked.is_stored ? Answer(http_reply(403)) : std::nullopt;
}

TEST_F(RealCache, MayAnswer403ForAMissingFile) {
    server.follow(as_s3_does);
    EXPECT_EQ(check_out_and_build().messages, "");
    expect_all_restored();
}

TEST_F(RealCache, MayAnswer403ToAReaderWhoseEveryKeyIsMissing) {
    check_out_and_build();
    server.follow(as_s3_does);
    EXPECT_EQ(check_out_and_build({{"new.tga", tga(noise(7))}}, {"--cache-read-only"}).messages,
              "");
}

TEST_F(RealCache, ThatRefusesEverythingIsToldOf) {
    check_out_and_build();
    server.follow([](Asked& /*asked*/) { return http_reply(403); });
    for (const Words& options : {Words{}, Words{"--cache-read-only"}}) {
        const Build build = check_out_and_build(small_game(), options);
        EXPECT_THAT(build.faults, ElementsAre(StartsWith("cache-unusable")));
        EXPECT_THAT(build.messages, HasSubstr("403; check KILN_CACHE_TOKEN"));
    }
}

TEST_F(RealCache, ThatRefusesOnlyReadingOrOnlyWritingIsToldOf) {
    server.follow([](Asked& asked) {
        return asked.method == "GET" ? Answer(http_reply(403)) : std::nullopt;
    });
    EXPECT_THAT(check_out_and_build(one_source).messages, HasSubstr("all reading"));
    server.follow([](Asked& asked) {
        return asked.method == "PUT" ? Answer(http_reply(403)) : as_s3_does(asked);
    });
    EXPECT_THAT(check_out_and_build().messages, HasSubstr("writing with HTTP status 403"));
}

/// bazel-remote parses what is put under /ac/, and adds the field `execution_metadata`.
TEST_F(RealCache, MayTakeOnlyActionResultsAndAddToThem) {
    server.follow([](Asked& asked) -> Answer {
        if (asked.method == "PUT" && asked.path.starts_with("/ac/")) {
            if (!asked.body.starts_with('\x2a')) {
                return http_reply(400);
            }
            asked.body += "\x4a\x0b\x0a\x09" + std::string("127.0.0.1");
        }
        return std::nullopt;
    });
    EXPECT_EQ(check_out_and_build().messages, "");
    expect_all_restored();
}

TEST(ActionResult, IsWrittenAndReadAsProtocolBuffersSpecifies) {
    const std::string content(300, 'x');
    const std::string message = "\x2a\xac\x02" + content;
    EXPECT_EQ(text_of(pipeline::to_action_result(bytes_of(content))), message);

    const std::string after_other_fields = "\x12\x01z\x20\x96\x01" + message;
    EXPECT_EQ(text_of(pipeline::from_action_result(bytes_of(after_other_fields)).value_or(Bytes())),
              content);
    for (std::size_t size = 0; size < after_other_fields.size(); ++size) {
        EXPECT_FALSE(pipeline::from_action_result(bytes_of(after_other_fields).first(size)))
            << size;
    }
}

TEST_F(RealCache, IsNotBelievedAboutAHugeReply) {
    std::string endless_headers = "HTTP/1.1 200 -\r\n";
    while (endless_headers.size() < 1 << 20) {
        endless_headers += "Filler: " + std::string(100, 'x') + "\r\n";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"HTTP/1.1 200 -\r\nContent-Length: 900000000000\r\n\r\nx", "damaged"},
        {"HTTP/1.1 200 -\r\n\r\n" + std::string(65 << 20, 'x'), "damaged"},
        {endless_headers, "server reply"}};
    for (const auto& it : cases) {
        server.follow(
            [&](Asked& asked) { return asked.method == "GET" ? Answer(it.first) : std::nullopt; });
        const Build build = check_out_and_build(one_source);
        server.follow({});
        EXPECT_EQ(build.status, 0);
        EXPECT_THAT(build.messages, HasSubstr(it.second));
    }
}

}  // namespace
}  // namespace kiln::testing
