#include <fmt/format.h>

#include <random>

#include "formats/maya/maya_reader.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"
#include "tests/support/maya_file.h"

namespace kiln::bench {
namespace {

namespace os = pipeline::os;

constexpr int kGridSide = 60;
constexpr int kPoints = (kGridSide + 1) * (kGridSide + 1);

/// Skinned sheets, each on a keyed joint, written as Maya writes them.
class SceneWriter {
public:
    std::string write(std::size_t bytes) {
        for (int number = 0; text_.size() < bytes; ++number) {
            add("createNode joint -n \"j{0}\";\ncreateNode transform -n \"t{0}\";\ncreateNode mesh "
                "-n \"s{0}\" -p \"t{0}\";\n",
                number);
            add("createNode mesh -n \"o{0}\" -p \"t{0}\";\n\tsetAttr \".io\" yes;\n", number);
            add_mesh();
            add("createNode skinCluster -n \"k{}\";\n", number);
            add_array(".wl[{}:{}].w", kPoints, [&](int) { add(" 1 0 {}", double{draw()}); });
            add("createNode animCurveTA -n \"c{}\";\n", number);
            add_array(".ktv[{}:{}]", 49, [&](int key) { add(" {} {}", key, double{draw()}); });
            add(R"(connectAttr "o{0}.w" "k{0}.ip[0].ig"; connectAttr "k{0}.og[0]" "s{0}.i"; connectAttr "j{0}.wm" "k{0}.ma[0]"; connectAttr "c{0}.o" "j{0}.rx";)",
                number);
        }
        return testing::maya_file(text_);
    }

private:
    template <class... Arguments>
    void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
    }

    float draw() { return static_cast<float>(1 + random_() % 10'000'000) / 9'999'991; }

    template <class AddItem>
    void add_array(const char* name, int count, const AddItem& add_item) {
        constexpr int kPiece = 166;
        for (int first = 0; first < count; first += kPiece) {
            const int end = std::min(first + kPiece, count);
            add("\tsetAttr \"{}\" ", fmt::format(fmt::runtime(name), first, end - 1));
            for (int index = first; index < end; ++index) {
                add_item(index);
            }
            add(";\n");
        }
    }

    /// Each point has an edge to the next, and one to that in the next row.
    void add_mesh() {
        add_array(".uvst[0].uvsp[{}:{}]", kPoints, [&](int) { add(" {} {}", draw(), draw()); });
        add_array(".vt[{}:{}]", kPoints, [&](int) { add(" {} {} {}", draw(), draw(), draw()); });
        add_array(".ed[{}:{}]", 2 * kPoints, [&](int edge) {
            add(" {} {} 1", edge / 2, (edge / 2 + (edge % 2 == 0 ? 1 : kGridSide + 1)) % kPoints);
        });
        add_array(".fc[{}:{}]", kGridSide * kGridSide, [&](int face) {
            const int low = face + face / kGridSide;
            const int high = low + kGridSide + 1;
            add("\n\t\tf 4 {} {} {} {}\n\t\tmu 0 4 {} {} {} {}", 2 * low, 2 * low + 3, ~(2 * high),
                ~(2 * low + 1), low, low + 1, high + 1, high);
        });
    }

    std::string text_;
    std::mt19937 random_{1};
};

Cost measure_conversion(std::size_t bytes) {
    const os::TemporaryFolder folder;
    os::write_file(folder.path() + "/a.ma", bytes_of(SceneWriter().write(bytes)));
    return measure(folder.path(), {os::beside_own_program("kiln-scene"), "a.ma", "-o", "a.kpak"});
}

}  // namespace

void maya_speed() {
    const Cost tenth = measure_conversion(20'000'000);
    const Cost whole = measure_conversion(200'000'000);
    report("Converting 200 MB against a tenth", whole.cpu_seconds / tenth.cpu_seconds, 12,
           "x the time", fmt::format("{:.1f} s", whole.cpu_seconds));
    report("The same", whole.peak_megabytes / tenth.peak_megabytes, 12, "x the memory",
           fmt::format("{:.0f} MB", whole.peak_megabytes));

    const os::TemporaryFolder folder;
    const std::string file = SceneWriter().write(200'000'000);
    os::write_file(folder.path() + "/a.ma", bytes_of(file));
    const double seconds =
        best_seconds([&] { formats::read_maya({"a.ma", bytes_of(file)}, {}); }, 3);
    const double counting = measure(folder.path(), {"wc", "-w", "a.ma"}).seconds;
    report_at_least("Parsing and evaluating it", 200 / seconds, 100, "MB a second",
                    fmt::format("{:.1f}x the time of wc -w", seconds / counting));
}

}  // namespace kiln::bench
