// Sources whose one object feeds many packs, or holds many equal entries.
#include <fmt/format.h>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/fbx_file.h"
#include "tests/support/samples.h"

namespace kiln::bench {
namespace {

using WriteProject = void (*)(const std::string& folder, int count);

void write_equal_clips(const std::string& folder, int count) {
    testing::FbxFile file;
    const testing::FbxId node = file.node("ball");
    for (int clip = 0; clip < count; ++clip) {
        file.animate(file.take(fmt::format("clip{}", clip), 0, 1), node, "Lcl Translation",
                     {{"X", {{0, 1}, {0, 1}}}});
    }
    pipeline::os::write_file(folder + "/kiln.toml", {});
    pipeline::os::write_file(folder + "/assets/ball.fbx", bytes_of(file.binary()));
}

void write_atlas_folders(const std::string& folder, int count) {
    pipeline::os::write_file(folder + "/kiln.toml",
                             bytes_of("[[rule]]\nmatch = '**'\nformat = 'rgba8'\natlas = 'all'\n"));
    for (int sprite = 0; sprite < count * 4; ++sprite) {
        pipeline::os::write_file(fmt::format("{}/assets/unit{}/{}.tga", folder, sprite / 4, sprite),
                                 bytes_of(testing::tga(testing::noise(sprite, 64, 64))));
    }
}

double first_build_cpu_seconds(WriteProject write, int count) {
    std::vector<double> seconds;
    for (int round = 0; round < 3; ++round) {
        const pipeline::os::TemporaryFolder project;
        write(project.path(), count);
        seconds.push_back(measure_build(project.path()).cpu_seconds);
    }
    return median(seconds);
}

void report_tenfold(const std::string& what, WriteProject write, int count) {
    const double small = first_build_cpu_seconds(write, count);
    const double large = first_build_cpu_seconds(write, count * 10);
    report(fmt::format("{} {}", count * 10, what), large / small, 11, fmt::format("× {}", count),
           fmt::format("{:.2f} s of CPU, {:.2f} s", large, small));
}

}  // namespace

void converter_growth() {
    report_tenfold("equal clips", write_equal_clips, 300);
    report_tenfold("folders that feed one atlas", write_atlas_folders, 40);
}

}  // namespace kiln::bench
