// What only a cache on a server has: its protocol, and secrets.
#include <gmock/gmock.h>

#include "pipeline/cache/cache_place.h"
#include "tests/servers/checkout.h"
#include "tests/support/nginx.h"

namespace kiln::testing {
namespace {

using pipeline::without_secrets;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::MatchesRegex;
using ::testing::Not;
using ::testing::StartsWith;

const std::string kSecret = "open-sesame";
const std::string kToken = "KILN_CACHE_TOKEN=" + kSecret;

/// Builds with every kind of report, expects the secret in none of what that leaves, and gives the
/// messages.
std::string build_in_secret(const Project& project, const Words& variables) {
    const Ran ran = build_with(project, variables,
                               {"--junit", "junit", "--sarif", "sarif", "--trace", "trace"});
    EXPECT_EQ(ran.status, 0) << ran.errors;
    EXPECT_THAT(ran.out + ran.errors, Not(HasSubstr(kSecret)));
    for (const auto& [name, content] : project.files(".")) {
        EXPECT_EQ(count_of(kSecret, content), 0) << name;
    }
    return ran.errors;
}

std::string build_in_secret(const Words& variables) {
    return build_in_secret(Project("", small_game()), variables);
}

TEST(HttpCache, GetsAndPutsSha256KeysBelowItsUrl) {
    Nginx server;
    Project("", small_game()).build({"--cache", server.url() + "/game/"});
    const Words requests = server.stop();
    EXPECT_THAT(requests, Each(MatchesRegex("(GET|PUT) /game/(ac|cas)/[0-9a-f]{64} [0-9]+ -")));
    EXPECT_THAT(requests, Contains(StartsWith("PUT /game/cas/")));
}

TEST(HttpCache, IsSentOnlyWhatChanged) {
    Nginx server;
    const Project project("", {{"a.tga", tga(noise(1))}});
    project.build({"--cache", server.url()});
    project.build({"--cache", server.url()});
    project.write_source("b.tga", tga(noise(2)));
    project.build({"--cache", server.url()});
    const Words requests = server.stop();
    EXPECT_THAT(requests, Contains(HasSubstr(" 404 ")).Times(2));
    EXPECT_THAT(requests, Contains(StartsWith("PUT /cas/")).Times(2));
}

TEST(HttpCache, GetsTheTokenWithEachRequestEvenIfALineEndFollowsIt) {
    Nginx server;
    EXPECT_THAT(build_in_secret({"KILN_CACHE=" + server.url(), kToken + "\r\n"}),
                Not(HasSubstr("warning")));
    EXPECT_THAT(server.stop(), AllOf(Not(IsEmpty()), Each(EndsWith(" Bearer " + kSecret))));
}

TEST(HttpCache, ARefusedTokenIsNamedButNotShown) {
    const Nginx server("return 401 $http_authorization;");
    EXPECT_THAT(build_in_secret({"KILN_CACHE=" + server.url(), kToken}),
                HasSubstr("401; check KILN_CACHE_TOKEN"));
}

TEST(HttpCache, ARedirectionIsNotFollowed) {
    Nginx elsewhere;
    const Nginx server("return 307 " + elsewhere.url() + "$request_uri;");
    EXPECT_THAT(build_in_secret({"KILN_CACHE=" + server.url(), kToken}),
                HasSubstr("redirections are not followed"));
    EXPECT_THAT(elsewhere.stop(), IsEmpty());
}

TEST(HttpCache, SecretsDoNotReachALauncherOrAStudiosCommand) {
    const Nginx server;
    const Project project(R"(
        build.launcher = ['./farm']
        rule = [{match = '*', command = ['sh', '-c', 'env > "$0"', '{out}']}])",
                          {{"environment.txt", ""}});
    write_script(project, "farm", R"(env > farm.log; exec "$@")");
    build_in_secret(project, {"KILN_CACHE=" + server.url() + "?key=" + kSecret, kToken});
    EXPECT_THAT(project.read("farm.log"), HasSubstr("PATH="));
}

TEST(HttpCache, APasswordAndAQueryInTheUrlAreSent) {
    Nginx server;
    build_in_secret(
        {"KILN_CACHE=http://ci:" + kSecret + "@" + server.address() + "/?a=" + kSecret});
    const std::string request = "[A-Z]+ /[a-z]+/[0-9a-f]{64}\\?a=open-sesame [0-9]+ ";
    EXPECT_THAT(server.stop(),
                AllOf(Not(IsEmpty()), Each(MatchesRegex(request + "Basic Y2k6b3Blbi1zZXNhbWU="))));
}

TEST(HttpCache, AWarningShowsTheUrlWithoutItsSecrets) {
    const Port down;
    const std::string url = "http://ci:" + kSecret + "@" + down.address() + "/game?a=" + kSecret;
    EXPECT_THAT(build_in_secret({"KILN_CACHE=" + url}), HasSubstr(down.url() + "/game: warning"));
}

TEST(HttpCache, ASecretIsHiddenHoweverItIsSpelt) {
    EXPECT_EQ(without_secrets("https://ci:a@b/c@cache.test/game"), "https://cache.test/game");
    EXPECT_EQ(without_secrets("https://cache.test/game#secret"), "https://cache.test/game");
    EXPECT_EQ(without_secrets("https://cache.test/game?key=a@secret"), "https://...");
    EXPECT_EQ(without_secrets("https://ci:secret?@cache.test"), "https://...");
    EXPECT_EQ(without_secrets("/mnt/me@work/cache"), "/mnt/me@work/cache");
}

TEST(HttpCache, AnotherSchemeIsAWrongCall) {
    const Ran ran =
        build_with(Project(), {"KILN_CACHE=ftp://ci:" + kSecret + "@" + Port().address()});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, AllOf(HasSubstr("https://"), Not(HasSubstr(kSecret))));
}

TEST(HttpCache, AUrlWithoutItsSchemeIsAWrongCallThatShowsNoPassword) {
    const Project project("", small_game());
    const Ran ran = project.run({"kiln", "build", "--cache", "ci:hunter2@localhost/game"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.errors, ::testing::Not(::testing::HasSubstr("hunter2")));
}

TEST(HttpCache, AServerThatRefusesWritingIsStillRead) {
    const Nginx server(R"(set $asked "$request_method $http_authorization";
                          if ($asked = "PUT ") { return 403; })");
    build_in_secret({"KILN_CACHE=" + server.url(), kToken});
    const Project reader("", small_game());
    reader.write_source("strings/de.xml", sheet({{"Greeting", "Servus <player>!"}}));
    const Build build = reader.build({"--cache", server.url()});
    EXPECT_THAT(build.faults, ElementsAre(StartsWith("cache-unusable")));
    EXPECT_THAT(build.messages, HasSubstr("--cache-read-only"));
    EXPECT_THAT(build.restored, Contains("assets/walls/brick.tga"));
}

TEST(HttpCache, AFileThatIsTooLargeKeepsNoOtherOut) {
    const Nginx server("client_max_body_size 64k;");
    Files sources = small_game();
    sources["0/large.tga"] = tga(noise(1, 512, 512));
    for (unsigned seed = 0; seed < 50; ++seed) {
        sources[std::to_string(seed) + "/small.tga"] = tga(noise(seed));
    }
    EXPECT_THAT(Project("", sources).build({"--cache", server.url()}).messages,
                HasSubstr("too large"));
    EXPECT_THAT(Project("", sources).build({"--cache", server.url()}).converted,
                ElementsAre("assets/0/large.tga"));
}

}  // namespace
}  // namespace kiln::testing
