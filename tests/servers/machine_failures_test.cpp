// A failure of the machine is never a verdict on a source, and an absurd size in a source is never
// a failure of the machine.
#include <gmock/gmock.h>

#include <cstring>
#include <nlohmann/json.hpp>
#include <random>

#include "tests/failing-machine/plan.h"
#include "tests/servers/checkout.h"
#include "tests/support/stated_sizes.h"

namespace kiln::testing {
namespace {

using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

/// A project whose build goes through one converter and some of its libraries.
struct Workload {
    std::string settings;
    Files sources;
};

Files from_sample(const Words& names) {
    Files files;
    for (const std::string& name : names) {
        files[name] = sample_source(name);
    }
    return files;
}

std::string softimage_pic() {
    return "\x53\x80\xf6\x34" + std::string(84, '\0') + "PICT" + from_bytes({0, 1, 0, 1}) +
           std::string(8, '\0') + from_bytes({0, 8, 0, 0xe0, 10, 20, 30});
}

const std::string kPaintedObj =
    "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n";

/// Its cells are a zlib stream and a zstd frame, and its encoding needs a module of the C library.
const std::string kPackedMap = R"(<?xml version="1.0" encoding="Shift_JIS"?>
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="tiles.png" width="8" height="8"/></tileset>
<layer name="a" width="1" height="1">
<data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data></layer>
<layer name="b" width="1" height="1">
<data encoding="base64" compression="zstd">KLUv/SAEIQAAAQAAAA==</data></layer></map>)";

const std::string kFonts = R"([fonts.body]
    faces = ["Noto Sans"]
    size = 20
    [boxes]
    dialog = { font = "body", width = 400 }
)";

Workload workload_named(const std::string& name) {
    const auto rule = [](const std::string& keys) { return "[[rule]]\nmatch = '**'\n" + keys; };
    const std::map<std::string, Workload> workloads{
        {"Png", {rule("compress = true"), {{"a.png", png(noise(1, 256, 256))}}}},
        {"PicAndAstc", {rule("format = 'astc4x4'"), {{"a.pic", softimage_pic()}}}},
        {"Atlas", {rule("atlas = 'all'"), {{"a.tga", tga(noise(1))}, {"b.tga", tga(noise(2))}}}},
        {"OpenImageIO",
         {"",
          {{"a.tif", tiled_tiff()},
           {"b.exr", commented_exr()},
           {"c.bmp", run_length_bmp()},
           {"d.jpg", progressive_jpeg()}}}},
        {"Fbx", {rule("lods = 2"), from_sample({"props/rock.fbx"})}},
        {"MayaAscii", {"", from_sample({"plants/reed.ma"})}},
        {"Assimp",
         {"",
          {{"a.obj", kPaintedObj},
           {"a.mtl", "newmtl paint\nmap_Kd C:\\art\\paint.png\n"},
           {"art/paint.png", png(noise(1))},
           {"b.ply", triangle_ply()}}}},
        {"Map", {"", {{"a.tmx", kPackedMap}, {"tiles.png", png(noise(1))}}}},
        {"Terrain",
         {"",
          {{"a.terrain", "highest = 4\nheightmap = 'a.png'\n"},
           {"a.png", png(filled({9, 9, 9, 255}))}}}},
        {"Table", {"", {{"tables/a.csv", "Id,Name\nid,text\nboss,Bärbel\n"}}}},
        {"Workbooks", {"[strings]\nsource = 'ru'\n" + kTags, from_sample({"strings/ru.xlsx"})}},
        {"Fonts",
         {kFonts,
          {{"strings/en.xml", grid({{"Label", "Text", "Box"}, {"Hi", "Fine café", "dialog"}})}}}},
        {"Resampling", {rule("sample-rate = 8000"), from_sample({"sounds/hit.wav"})}},
        {"Opus", {rule("encoding = 'opus'"), from_sample({"sounds/hit.wav"})}},
        {"Copy", {rule("copy = true"), {{"a.txt", "text"}}}},
        {"Command", {rule("command = ['cp', '{in}', '{out}']"), {{"a.txt", "text"}}}}};
    return workloads.at(name);
}

/// All that a build gives its user.
struct Verdict {
    Words codes;
    nlohmann::json diagnostics;
    Files output;

    friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// A checkout on a machine that fails when it is told to. The library that fails is loaded into
/// every build, since it is part of the key.
class ShakyCheckout : public Project {
public:
    explicit ShakyCheckout(const Workload& workload)
        : Project(workload.settings, workload.sources) {}

    Verdict build_by(const std::string& cache, const FailurePlan& plan = {}) const {
        write("plan", {reinterpret_cast<const char*>(&plan), sizeof plan});
        const Ran ran = build_with(
            *this,
            {"LD_PRELOAD=" KILN_FAILING_MACHINE, kFailurePlanVariable + ("=" + path("plan"))},
            {"-j", "2", "--keep-going", "--cache", cache});
        Verdict verdict{{}, nlohmann::json::parse(ran.out).at("diagnostics"), output()};
        for (const nlohmann::json& it : verdict.diagnostics) {
            verdict.codes.push_back(it.at("code"));
        }
        return verdict;
    }

    /// Returns the plan as the last build left it.
    FailurePlan plan() const {
        FailurePlan plan;
        std::memcpy(&plan, read("plan").data(), sizeof plan);
        return plan;
    }
};

struct Trial {
    std::string name;
    FailurePlan plan;
};

/// KILN_TRIALS says how many calls at each site are failed, one in each trial.
std::vector<Trial> choose_trials(const FailurePlan& counted) {
    const char* wanted = std::getenv("KILN_TRIALS");
    std::vector<Trial> trials;
    for (const FailureSite& site : counted.sites) {
        std::mt19937_64 random(site.id);
        const std::int64_t count =
            std::min<std::int64_t>(wanted != nullptr ? std::stoi(wanted) : 1, site.calls);
        // Each trial takes a call from its own stretch of them.
        for (std::int64_t trial = 0; trial < count; ++trial) {
            const auto within = static_cast<std::int64_t>(random() % (site.calls / count));
            const std::int64_t call = site.calls * trial / count + within;
            trials.push_back(
                {site.name.data() + (", call " + std::to_string(call)), {site.id, call}});
        }
    }
    return trials;
}

class MachineFailures : public ::testing::TestWithParam<const char*> {};

TEST_P(MachineFailures, ChangeNothingOrAreTriedAgainInEveryCheckout) {
    const Workload workload = workload_named(GetParam());
    const ShakyCheckout steady(workload);
    const Verdict clean = steady.build_by(steady.path("cache"));
    ASSERT_THAT(clean.codes, Each(::testing::Ne("file-unreadable"))) << clean.diagnostics;
    const std::vector<Trial> trials = choose_trials(steady.plan());
    ASSERT_THAT(trials, ::testing::Not(IsEmpty()));

    // It gets all that the failed builds put into their caches.
    const ShakyCheckout other(workload);
    for (const Trial& trial : trials) {
        SCOPED_TRACE(trial.name);
        const ShakyCheckout shaky(workload);
        const Verdict shaken = shaky.build_by(shaky.path("cache"), trial.plan);
        if (shaken == clean) {
            continue;
        }
        EXPECT_THAT(shaken.codes, Contains(AnyOf("converter-failed", "command-failed")))
            << shaken.diagnostics;
        for (const auto& [name, content] : shaky.files("cache")) {
            other.write("cache/" + name, content);
        }
        // A result in its own store comes before the good one in this cache.
        const Verdict again = shaky.build_by(steady.path("cache"));
        EXPECT_TRUE(again == clean) << again.diagnostics;
    }
    const Verdict elsewhere = other.build_by(other.path("cache"));
    EXPECT_TRUE(elsewhere == clean) << elsewhere.diagnostics;
}

INSTANTIATE_TEST_SUITE_P(In, MachineFailures,
                         ::testing::Values("Png", "PicAndAstc", "Atlas", "OpenImageIO", "Fbx",
                                           "MayaAscii", "Assimp", "Map", "Terrain", "Table",
                                           "Workbooks", "Fonts", "Resampling", "Opus", "Copy",
                                           "Command"),
                         [](const auto& it) { return it.param; });

/// Returns the codes and messages of a build under one of the shell's limits.
Words faults_under(const std::string& limit, const Project& project) {
    const Ran ran = project.shell("ulimit " + limit + " && exec \"$0\" build --json -j 1");
    const nlohmann::json report = nlohmann::json::parse(ran.out);
    Words faults;
    for (const nlohmann::json& it : report.at("diagnostics")) {
        faults.push_back(it.at("code").get<std::string>() + " " + it.at("file").get<std::string>() +
                         ": " + it.at("message").get<std::string>());
    }
    return faults;
}

TEST(MemoryLimit, CostsOnlyTheLargeImageAndSaysWhatToDo) {
    const Project project("", {{"a.jpg", progressive_jpeg(16'000)}, {"b.jpg", progressive_jpeg()}});
    EXPECT_THAT(faults_under("-v 1000000", project),
                ElementsAre("converter-failed assets/a.jpg: out of memory; build with a lower -j"));

    const Ran alone = project.shell(
        R"(mkdir tmp; ulimit -v 1000000; TMPDIR=tmp "$0"-texture assets/a.jpg -o a.kpak)");
    EXPECT_EQ(alone.status, 1);
    EXPECT_EQ(alone.errors, "kiln-texture: out of memory; build with a lower -j\n");
    EXPECT_THAT(pipeline::os::list_folder(project.path("tmp")), IsEmpty());
}

TEST(MemoryLimit, OfLibjpegsOwnIsIgnored) {
    const Project project("", {{"a.jpg", progressive_jpeg(512)}});
    EXPECT_EQ(build_with(project, {"JPEGMEM=1"}).status, 0);
}

TEST(MemoryLimit, DoesNotChangeTheVerdictOnAnAbsurdSize) {
    const Files sources{
        {"a.jpg", progressive_jpeg(65'000)},     {"b.tif", tiled_tiff(1 << 16)},
        {"c.exr", commented_exr(1'000'000'000)}, {"d.exr", commented_exr(2, 2'000'000'000)},
        {"e.bmp", run_length_bmp(46'000)},       {"f.ply", triangle_ply(200'000'000)}};
    const Project project("", sources);
    const Words faults = faults_under("-v 1000000", project);
    EXPECT_THAT(faults, SizeIs(sources.size()));
    EXPECT_THAT(faults, Each(StartsWith("file-unreadable")));
    EXPECT_THAT(faults, Contains(HasSubstr("f.ply: the file is cut short")));
    EXPECT_EQ(faults_under("-v unlimited", Project("", sources)), faults);
    EXPECT_THAT(project.build().converted, IsEmpty());
}

const std::string kCarelessCommand =
    "[[rule]]\nmatch = '*'\ncompress = true\n"
    "command = ['sh', '-c', 'head -c 3000000 /dev/zero > \"$0\"; true', '{out}']";

TEST(ACommandThatHidesItsFailure, IsNotBelievedIfItsOutputCouldNotGrow) {
    const Project project(kCarelessCommand, {{"a.txt", "text"}});
    EXPECT_THAT(faults_under("-f 2000", project), ElementsAre(HasSubstr("sh ran out of room")));
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("a").size(), 3'000'000);
}

TEST(ACommandThatIsKilled, IsRunAgain) {
    const Project project(
        "[[rule]]\nmatch = '*'\n"
        "command = ['sh', '-c', 'echo half > \"$0\"; mkdir once && kill -KILL $$; "
        "echo whole > \"$0\"', '{out}']",
        {{"a.txt", "text"}});
    EXPECT_THAT(project.build().faults, ElementsAre("command-failed a.txt"));
    EXPECT_THAT(project.build().faults, IsEmpty());
    EXPECT_EQ(project.raw("a"), "whole\n");
}

}  // namespace
}  // namespace kiln::testing
