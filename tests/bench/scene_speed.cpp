#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <stdexcept>

#include "formats/fbx/fbx_reader.h"
#include "kiln/pose.h"
#include "kiln/skinning.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/scene_samples.h"

namespace kiln::bench {
namespace {

namespace os = pipeline::os;

struct Converted {
    Cost cost;
    Buffer pack;
};

Converted convert(const std::string& fbx) {
    const os::TemporaryFolder folder;
    os::write_file(folder.path() + "/a.fbx", bytes_of(fbx));
    const Cost cost =
        measure(folder.path(), {os::beside_own_program("kiln-scene"), "a.fbx", "-o", "a.kpak"});
    return {cost, os::read_file(folder.path() + "/a.kpak")};
}

double assimp_seconds(const std::string& fbx) {
    return best_seconds([&] {
        Assimp::Importer importer;
        if (importer.ReadFileFromMemory(fbx.data(), fbx.size(), 0, "fbx") == nullptr) {
            throw std::runtime_error(importer.GetErrorString());
        }
    });
}

void report_reading(const std::string& what, const std::string& fbx) {
    const double ours = best_seconds([&] { formats::read_fbx(bytes_of(fbx)); });
    report("Reading " + what, ours / assimp_seconds(fbx), 1, "x Assimp",
           fmt::format("{:.1f} ms", ours * 1000));
}

void report_clip(const std::string& what, int seconds, int rate, double least_ratio) {
    const int frames = seconds * rate;
    const Buffer pack = convert(figure(seconds, rate).binary()).pack;
    const std::size_t joints = Pack::open(pack)->get(ClipId("a:move"))->tracks().size();
    const std::size_t size = Pack::open(pack)->find(Kind::kClip, hash_name("a:move"))->bytes.size();
    report_at_least(what,
                    40.0 * static_cast<double>(joints) * (frames + 1) / static_cast<double>(size),
                    least_ratio, "x smaller", fmt::format("{} bytes", size));
}

void open_and_pose(Bytes bytes) {
    static std::array<Transform, 64> locals;
    static std::array<Mat4, 64> worlds;
    static std::array<Mat4, 64> skinning;
    const Pack pack = *Pack::open(bytes);
    const Scene scene = *pack.get(SceneId("a"));
    if (scene.instances().empty() ||
        sample_pose(scene, *pack.get(scene.take(0).clip), 0.5F, locals) != Error::kNone ||
        world_matrices(scene, locals, worlds) != Error::kNone ||
        skinning_matrices(scene, scene.instances()[0], worlds, skinning) != Error::kNone) {
        throw std::logic_error("the figure cannot be posed");
    }
}

void report_growth() {
    const Cost tenth = convert(ground(100'000).binary()).cost;
    const Cost whole = convert(ground(1'000'000).binary()).cost;
    report("A million triangles against a tenth", whole.cpu_seconds / tenth.cpu_seconds, 12,
           "x the time", fmt::format("{:.1f} s", whole.cpu_seconds));
    report("The same", whole.peak_megabytes / tenth.peak_megabytes, 12, "x the memory",
           fmt::format("{:.0f} MB", whole.peak_megabytes));
}

}  // namespace

void scene_speed() {
    report_growth();
    report_clip("A clip of 20 seconds, 120 frames in each", 20, 120, 20);
    report_clip("A clip of 20 seconds, 30 frames in each", 20, 30, 20);
    report_clip("A clip of one second and 30 frames", 1, 30, 6);

    const testing::FbxFile sample = figure(3, 30);
    const std::string fbx = sample.binary();
    report_reading("a figure, binary", fbx);
    report_reading("a figure, ASCII", sample.ascii());
    report_reading("200,000 triangles", ground(200'000).binary());

    const Buffer pack = convert(fbx).pack;
    const double ours = best_seconds([&] { open_and_pose(pack); });
    report_at_least("Opening, validating and posing a figure", assimp_seconds(fbx) / ours, 100,
                    "x faster than Assimp", fmt::format("{:.0f} us", ours * 1e6));
}

}  // namespace kiln::bench
