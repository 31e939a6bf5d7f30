// What a build tells a CI server, or the build that calls it.
#include <gmock/gmock.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>

#include <memory>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/project/project.h"
#include "tests/support/tiled_samples.h"

namespace kiln::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using ::testing::IsSupersetOf;

std::string query(const std::string& xml, const char* expression) {
    const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document(
        xmlReadMemory(xml.data(), static_cast<int>(xml.size()), "", nullptr, 0), xmlFreeDoc);
    if (!document) {
        return "not XML";
    }
    const std::unique_ptr<xmlXPathContext, void (*)(xmlXPathContext*)> context(
        xmlXPathNewContext(document.get()), xmlXPathFreeContext);
    const std::unique_ptr<xmlXPathObject, void (*)(xmlXPathObject*)> answer(
        xmlXPathEval(reinterpret_cast<const xmlChar*>(expression), context.get()),
        xmlXPathFreeObject);
    return reinterpret_cast<const char*>(answer->stringval);
}

Files faulty_game() {
    Files sources = small_game();
    sources["strings/de.xml"] = sheet({{"Greeting", "Hallo <plyer>!"}});
    if constexpr (KILN_HAS_UNIX) {
        sources["a & \"b\" \x01\xff.txt"] = "x";  // Windows forbids this name.
    }
    sources["notes ü.txt"] = "x";
    return sources;
}

TEST(Ci, JUnitHasAFailureForEachFileWithErrors) {
    const Project project("", faulty_game());
    EXPECT_EQ(project.build({"--junit", "reports/kiln.xml"}).status, 1);
    const std::string xml = project.read("reports/kiln.xml");
    EXPECT_EQ(query(xml, "concat(//@failures, count(//failure))"), KILN_HAS_UNIX ? "22" : "11");
    EXPECT_EQ(query(xml, "string(//@tests = count(//testcase))"), "true");
    EXPECT_THAT(query(xml, "string(//testcase[@file = 'assets/strings/de.xml']/failure)"),
                HasSubstr("Sheet1!B2: error: <plyer>"));
    EXPECT_THAT(query(xml, "string(//system-out)"), HasSubstr("notes ü.txt: warning"));
}

TEST(Ci, SarifPlacesEachDiagnosticFromTheFolderOfTheCall) {
    const Project repository;
    repository.write("game/kiln.toml", "");
    for (const auto& [name, content] : faulty_game()) {
        repository.write("game/assets/" + name, content);
    }
    const Build build = repository.build({"-C", "game", "--sarif", "kiln.sarif"});
    const json run = json::parse(repository.read("game/kiln.sarif")).at("runs").at(0);
    Names rules;
    for (const json& rule : run.at("tool").at("driver").at("rules")) {
        rules.insert(rule.at("id").get<std::string>());
    }
    Words results;
    for (const json& result : run.at("results")) {
        EXPECT_TRUE(rules.contains(result.at("ruleId")));
        const json& place = result.at("locations").at(0).at("physicalLocation");
        results.push_back(result.at("level").get<std::string>() + " " +
                          place.at("artifactLocation").at("uri").get<std::string>());
    }
    EXPECT_EQ(results.size(), build.faults.size());
    EXPECT_THAT(results, IsSupersetOf({"error game/assets/strings/de.xml",
                                       "warning game/assets/notes%20%C3%BC.txt"}));
}

TEST(Ci, TheTraceHasEachStepAndNoOverlapOnATrack) {
    const Project project("", small_game());
    project.build({"--trace", "trace.json", "-j", "4"});
    const json trace = json::parse(project.read("trace.json"));
    std::map<int, std::int64_t> busy_until;
    Names names;
    for (const json& event : trace.at("traceEvents")) {
        if (event.at("ph") == "X") {
            const auto start = event.at("ts").get<std::int64_t>();
            EXPECT_GE(start, busy_until[event.at("tid")]);
            busy_until[event.at("tid")] = start + event.at("dur").get<std::int64_t>();
            names.insert(event.at("name").get<std::string>());
        }
    }
    EXPECT_THAT(names, IsSupersetOf({"scan", "publish", "assets/ui/logo.png", "de"}));
}

const std::string kCall = "\"$$KILN\" build -C game --stamp out/stamp --depfile out/stamp.d";

TEST(Ci, ABuildThatStopsLeavesNoFileOfOneThatPassed) {
    const Project project("", small_game());
    const Words call{"kiln", "build", "--junit", "j.xml", "--sarif", "s.sarif"};
    project.run(call);
    project.write("kiln.toml", "[[rule");
    EXPECT_EQ(project.run(call).status, 2);
    EXPECT_THAT(project.read("j.xml"), ::testing::HasSubstr(R"(failures="1")"));
    EXPECT_THAT(project.read("s.sarif"), ::testing::HasSubstr("kiln.toml:1"));
}

TEST(Ci, ItsFilesCanGoIntoAPipe) {
    KILN_SKIP_WITHOUT_UNIX();
    const Project project("", small_game());
    EXPECT_THAT(project.shell(R"("$0" build --junit /dev/stdout | cat)").out,
                ::testing::HasSubstr(R"(failures="0")"));
}

TEST(Ci, NoFileOfItsOwnReplacesASourceOrTheSettings) {
    const Project project("# settings", small_game());
    project.write("notes.txt", "notes");
    const Files before = project.files(".");
    for (const char* option : {"--stamp=notes.txt", "--stamp=assets/ui/logo.png",
                               "--junit=./kiln.toml", "--cache=assets/cache"}) {
        EXPECT_EQ(project.run({"kiln", "build", option}).status, 2) << option;
    }
    EXPECT_TRUE(project.files(".") == before);
}

/// The parameter is the program.
class OuterBuild : public ::testing::TestWithParam<std::string> {
protected:
    void SetUp() override {
        outer.write("Makefile", "game/out/stamp:\n\t" + kCall + "\n-include game/out/stamp.d\n");
        outer.write("build.ninja", "rule kiln\n  command = " + kCall +
                                       "\n  depfile = game/out/stamp.d\n  restat = 1\n"
                                       "build game/out/stamp: kiln\n");
        outer.write("game/kiln.toml",
                    "[[rule]]\nmatch = '*.in'\ncommand = ['sh', 'x.sh', '{out}']");
        outer.write("game/x.sh", R"(echo 1 >"$1")");
        outer.write("game/assets/a.in", "a");
        outer.write("game/assets/old art (1)/ü #1 $x.tga", tga(noise(1)));
    }

    /// Dates tell the outer build what changed, so a tick of their clock passes on either side.
    bool calls_kiln() const {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        const Ran ran = outer.shell("KILN=$0 " + GetParam() + " 2>&1");
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        return ran.out.find(" converted") != std::string::npos;
    }

    void expect_one_call(const char* after) const {
        EXPECT_TRUE(calls_kiln()) << after;
        EXPECT_FALSE(calls_kiln()) << after;
    }

    Project outer;
};

TEST_P(OuterBuild, CallsKilnOnlyWhenSomethingChanged) {
    KILN_SKIP_WITHOUT_UNIX();
    expect_one_call("the start");
    outer.write("game/assets/old art (1)/ü #1 $x.tga", tga(noise(2)));
    expect_one_call("an edit");
    outer.write("game/assets/new/b.tga", tga(noise(3)));
    expect_one_call("a new file");
    outer.remove("game/assets/old art (1)");
    expect_one_call("a removal");
    outer.write("game/x.sh", R"(echo 2 >"$1")");
    expect_one_call("an edit of a script");
    outer.kiln({"clean", "--all", "-C", "game"});
    expect_one_call("a cleaning");
    outer.shell("rm game/out/desktop/*.kpak");
    expect_one_call("the loss of the packs");
}

/// Only a map with a class makes a build look for a Tiled project.
TEST_P(OuterBuild, FollowsATiledProjectButNotOtherFilesBesideTheSettings) {
    KILN_SKIP_WITHOUT_UNIX();
    outer.write("game/assets/level.tmx",
                tmx(1, 1, "<objectgroup name='a'><object id='1' type='Wolf'/></objectgroup>"));
    outer.write("game/game.tiled-project", "{}");
    expect_one_call("the start");
    outer.write("game/game.exe", "linked");
    EXPECT_FALSE(calls_kiln());
    outer.write("game/game.tiled-project", "{ }");
    expect_one_call("an edit of the Tiled project");
    outer.remove("game/game.tiled-project");
    EXPECT_TRUE(calls_kiln());
}

TEST_P(OuterBuild, CallsKilnEachTimeAfterAFailureOrForANameThatItCannotSpell) {
    KILN_SKIP_WITHOUT_UNIX();
    EXPECT_TRUE(calls_kiln());
    outer.write("game/x.sh", "exit 1");
    EXPECT_TRUE(calls_kiln() && calls_kiln());
    outer.write("game/x.sh", R"(echo 1 >"$1")");
    outer.write("game/assets/it's;odd.tga", tga(noise(1)));
    EXPECT_TRUE(calls_kiln() && calls_kiln());
    EXPECT_TRUE(outer.has("game/out/stamp"));
}

INSTANTIATE_TEST_SUITE_P(Ci, OuterBuild, ::testing::Values("make", "ninja"),
                         [](const auto& it) { return it.param; });

}  // namespace
}  // namespace kiln::testing
