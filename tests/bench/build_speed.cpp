#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/bench/texture_tree.h"

namespace kiln::bench {
namespace {

constexpr std::string_view kRawTextures = "rule = [{match = '**', format = 'rgba8'}]";

namespace os = pipeline::os;

constexpr int kSources = 100'000;
constexpr int kCopies = 5'000;
constexpr int kBuildRounds = 9;

/// A kind of build, against `find` run just before it.
struct Repeated {
    double seconds = 0;
    double ratio = 0;
    double peak_megabytes = 0;
};

class LargeProject {
public:
    explicit LargeProject(int sources) : sources_(sources) {
        os::write_file(folder_.path() + "/kiln.toml", bytes_of(kRawTextures));
        write_textures(folder_.path(), sources);
        sync();
        first = measure_build(folder_.path());
        sync();
        unchanged = repeat(false);
        edited = repeat(true);
    }

    /// Ninja's time for `cp` on each source, from a sample of them.
    double copying_seconds() const {
        std::string manifest = "rule copy\n  command = cp $in $out\n";
        for (int number = 0; number < kCopies; ++number) {
            manifest += fmt::format("build copies/{}: copy {}\n", number, source_path(number));
        }
        os::write_file(folder_.path() + "/build.ninja", bytes_of(manifest));
        return measure(folder_.path(), {"ninja"}).seconds / kCopies * sources_;
    }

    Cost first;
    Repeated unchanged;
    Repeated edited;

private:
    Repeated repeat(bool edit) const {
        std::vector<double> seconds;
        std::vector<double> ratios;
        double peak = 0;
        for (int round = 0; round < kBuildRounds; ++round) {
            if (edit) {
                write_texture(folder_.path() + "/" + source_path(0), sources_ + round);
            }
            const Cost find = measure(folder_.path(), {"find", "assets", "-printf", "%T@ %s\n"});
            const Cost build = measure_build(folder_.path());
            seconds.push_back(build.seconds);
            ratios.push_back(build.seconds / find.seconds);
            peak = std::max(peak, build.peak_megabytes);
        }
        return {median(seconds), median(ratios), peak};
    }

    os::TemporaryFolder folder_;
    int sources_;
};

std::string in_seconds(double seconds) { return fmt::format("{:.3f} s", seconds); }

}  // namespace

void build_speed() {
    const LargeProject tenth(kSources / 10);
    const LargeProject whole(kSources);
    report("Nothing changed", whole.unchanged.ratio, 1.25, "x find",
           in_seconds(whole.unchanged.seconds));
    report("One texture changed", whole.edited.ratio, 2, "x find",
           in_seconds(whole.edited.seconds));
    report("First build", whole.first.seconds / whole.copying_seconds(), 0.1, "x Ninja with cp",
           in_seconds(whole.first.seconds));
    report("Peak memory", std::max(whole.first.peak_megabytes, whole.edited.peak_megabytes), 300,
           "MB");
    report("Ten times the sources: nothing changed",
           whole.unchanged.seconds / tenth.unchanged.seconds, 12, "x the time");
    report("Ten times the sources: one texture changed",
           whole.edited.seconds / tenth.edited.seconds, 12, "x the time");
    report("Ten times the sources: first build", whole.first.seconds / tenth.first.seconds, 12,
           "x the time");
}

void million_sources() {
    const LargeProject tenth(kSources);
    const LargeProject whole(10 * kSources);
    const auto compare = [](const std::string& what, double large, double small) {
        report("A million sources: " + what, large / small, 11, "x a tenth's time",
               in_seconds(large));
    };
    compare("first build, CPU", whole.first.cpu_seconds, tenth.first.cpu_seconds);
    compare("first build", whole.first.seconds, tenth.first.seconds);
    compare("nothing changed", whole.unchanged.seconds, tenth.unchanged.seconds);
    compare("one texture changed", whole.edited.seconds, tenth.edited.seconds);
    report("A million sources: peak memory",
           std::max(whole.first.peak_megabytes, whole.edited.peak_megabytes), 1000, "MB");
}

void rule_growth() {
    const auto cpu_seconds_with = [](int count) {
        const os::TemporaryFolder project;
        std::string rules;
        for (int number = 0; number < count; ++number) {
            // Every other rule waits for its file, so that the check of the rules has work too.
            const std::string pattern = number % 2 == 0
                                            ? source_path(number).substr(sizeof "assets")
                                            : fmt::format("*/*/{}_*.tga", number);
            rules += fmt::format("[[rule]]\nmatch = '{}'\nformat = 'rgba8'\n", pattern);
        }
        os::write_file(project.path() + "/kiln.toml", bytes_of(rules));
        write_textures(project.path(), count);
        return measure_build(project.path()).cpu_seconds;
    };
    const double large = cpu_seconds_with(20'000);
    report("20,000 rules and sources against 5,000", large / cpu_seconds_with(5'000), 5,
           "x the CPU time", in_seconds(large));
}

void rewrite_size() {
    // With its mips, each of these takes 5.6 MB.
    constexpr int kTextures = 360;
    constexpr std::uint32_t kSide = 1024;
    const os::TemporaryFolder project;
    const auto write_and_build = [&](int first, int count, unsigned seed) {
        for (int number = first; number < first + count; ++number) {
            write_texture(fmt::format("{}/assets/world/{}.tga", project.path(), number),
                          seed + number, kSide);
        }
        sync();
        return measure_build(project.path());
    };
    os::write_file(project.path() + "/kiln.toml", bytes_of(kRawTextures));
    const Cost first = write_and_build(0, kTextures, 0);
    double edited = 0;
    double added = 0;
    for (int round = 0; round < kBuildRounds; ++round) {
        edited = std::max(edited, write_and_build(round, 1, 1000).written_megabytes);
        added = std::max(added, write_and_build(kTextures + round, 1, 0).written_megabytes);
    }
    report("Editing a texture in a 2 GB folder", edited, 50, "MB written",
           "first build " + in_seconds(first.seconds));
    report("Adding a texture to it", added, 50, "MB written");
}

}  // namespace kiln::bench
