#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "formats/pack/manifest_entry.h"
#include "formats/pack/pack_writer.h"
#include "kiln/mapped_packs.h"
#include "pipeline/os/file.h"
#include "pipeline/os/folder.h"
#include "pipeline/os/program.h"
#include "tests/bench/benchmarks.h"
#include "tests/bench/measure.h"

namespace kiln::bench {
namespace {

namespace os = pipeline::os;

/// Each top-level folder has a pack, and all of those span the whole range of ids.
constexpr std::size_t kEntriesOfAPack = 1000;
constexpr std::size_t kBytesOfAnEntry = 100;

/// Writes a build of raw entries. Every `edited_every`th has other bytes, unless that is 0.
void write_generated_build(const std::string& folder, std::size_t count, std::size_t edited_every) {
    std::vector<formats::ListedPack> listed;
    for (std::size_t first = 0; first < count; first += kEntriesOfAPack) {
        std::vector<formats::OwnedEntry> entries;
        for (std::size_t number = first; number < first + kEntriesOfAPack; ++number) {
            Buffer bytes(kBytesOfAnEntry);
            std::memcpy(bytes.data(), &number, sizeof number);
            const bool is_edited = edited_every != 0 && number % edited_every == 0;
            bytes.back() = static_cast<std::byte>(is_edited ? 1 : 0);
            entries.push_back({Kind::kRaw, 1, fmt::format("area{}/props/{}", listed.size(), number),
                               std::move(bytes)});
        }
        const std::string name = fmt::format("area{}.kpak", listed.size());
        const Buffer pack = formats::write_pack(entries);
        os::write_file(fmt::format("{}/{}", folder, name), pack);
        listed.emplace_back(name, *Pack::open(pack));
    }
    os::write_file(folder + "/kiln.manifest", formats::write_manifest(listed, {}, 0, "desktop"));
}

Cost least_cost(const std::string& folder, std::vector<std::string> words) {
    words.insert(words.begin(), os::beside_own_program("kiln"));
    std::vector<Cost> costs;
    for (int round = 0; round < 3; ++round) {
        costs.push_back(measure(folder, words));
    }
    return std::ranges::min(costs, {}, &Cost::cpu_seconds);
}

}  // namespace

void pack_growth() {
    const os::TemporaryFolder small;
    const os::TemporaryFolder large;
    for (const auto& [folder, count] : {std::pair(&small, 100'000), std::pair(&large, 1'000'000)}) {
        write_generated_build(folder->path() + "/old", count, 0);
        write_generated_build(folder->path() + "/some", count, 100);
        write_generated_build(folder->path() + "/all", count, 1);
    }
    const std::vector<std::pair<std::string, std::vector<std::string>>> commands{
        {"list", {"list", "--pack", "old"}},
        {"patch of 1%", {"patch", "old", "some", "-o", "some.kpak"}},
        {"patch of all", {"patch", "old", "all", "-o", "all.kpak"}},
        {"verify", {"verify", "--pack", "old", "--mount", "some.kpak"}}};
    for (const auto& [name, words] : commands) {
        const Cost few = least_cost(small.path(), words);
        const Cost many = least_cost(large.path(), words);
        report(name + ", 1,000,000 entries", many.cpu_seconds / few.cpu_seconds, 11, "x 100,000",
               fmt::format("{:.2f} s of CPU against {:.2f} s", many.cpu_seconds, few.cpu_seconds));
        report(name + ", its memory", many.peak_megabytes, 1000, "MB", "with the mapped packs");
    }
}

}  // namespace kiln::bench
