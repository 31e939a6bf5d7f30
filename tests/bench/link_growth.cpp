#include <fmt/format.h>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/samples.h"

namespace kiln::bench {
namespace {

namespace os = pipeline::os;

/// What a linear cost may grow by, beyond the size of its input.
constexpr double kGrowthAllowance = 1.3;

class GrowingProject {
public:
    void write(const std::string& path, const std::string& content) const {
        os::write_file(folder_.path() + "/" + path, bytes_of(content));
    }

    void write_image(const std::string& path, unsigned seed) const {
        write(path, testing::tga(testing::noise(seed, 4, 4)));
    }

    void configure(const std::string& more) const {
        write("kiln.toml", "[[rule]]\nmatch = '**'\nformat = 'rgba8'\n" + more);
    }

    Cost build() const { return measure_build(folder_.path()); }

private:
    os::TemporaryFolder folder_;
};

struct PropCosts {
    Cost first;
    Cost idle;
};

/// Each material has a path on the artist's machine, so its image is found by its file name.
PropCosts build_props(unsigned count) {
    const GrowingProject project;
    project.configure("");
    for (unsigned prop = 0; prop < count; ++prop) {
        const std::string folder = fmt::format("assets/props/{}/", prop);
        project.write(folder + "prop.obj",
                      "mtllib prop.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        project.write(folder + "prop.mtl", "newmtl m\nmap_Kd C:\\art\\export\\diffuse.png\n");
        project.write_image(folder + "textures/diffuse.tga", prop);
    }
    const Cost first = project.build();
    return {first, project.build()};
}

/// Each level uses the one atlas of all sprites, and leads to the next level.
Cost link_with_a_budget(unsigned levels) {
    const GrowingProject project;
    for (unsigned sprite = 0; sprite < levels * 5; ++sprite) {
        project.write_image(fmt::format("assets/sprites/{}/{}.tga", sprite / 100, sprite), sprite);
    }
    for (unsigned level = 0; level < levels; ++level) {
        const std::string next = level + 1 < levels ? "boss" : "";
        project.write(fmt::format("assets/levels/{}.csv", level),
                      fmt::format("Id,Icon,Next\nid,sprite,row levels/{}?\nboss,sprites/{}/{},{}\n",
                                  level + 1, level / 100, level, next));
    }
    project.configure("atlas = 'all'\n");
    project.build();
    project.configure("atlas = 'all'\n[budgets.levels]\nlevel = 'levels/*'\nlimit = '1 GB'\n");
    return project.build();
}

void report_time_growth(const std::string& what, const Cost& small, const Cost& large, int factor) {
    report(what, large.cpu_seconds / small.cpu_seconds, factor * kGrowthAllowance, "x the CPU time",
           fmt::format("{:.2f} s against {:.2f} s", large.cpu_seconds, small.cpu_seconds));
}

}  // namespace

void link_growth() {
    const PropCosts few = build_props(100);
    const PropCosts many = build_props(1000);
    report_time_growth("1,000 props with a diffuse.tga, against 100", few.first, many.first, 10);
    report_time_growth("The same, with nothing to do", few.idle, many.idle, 10);

    const Cost small = link_with_a_budget(1000);
    const Cost large = link_with_a_budget(5000);
    report_time_growth("A budget over 5,000 levels, against 1,000", small, large, 5);
    report("The same, in memory", large.peak_megabytes / small.peak_megabytes, 5, "x the memory",
           fmt::format("{:.0f} MB against {:.0f} MB", large.peak_megabytes, small.peak_megabytes));
}

}  // namespace kiln::bench
