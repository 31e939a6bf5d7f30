#include <fmt/format.h>
#include <fmt/ranges.h>

#include "pipeline/driver/database/schema.h"
#include "pipeline/driver/database/stats.h"
#include "pipeline/settings/byte_size.h"
#include "tools/cli/built_packs.h"
#include "tools/kiln/commands.h"

namespace kiln::tools {
namespace {

using namespace pipeline;

constexpr std::string_view kRow = "{:<8} {:>8} {:>10} {:>10} {:>8}\n";

struct StatsArguments {
    Target target;
    bool json = false;
};

std::string row_of(std::string_view kind, const KindStats& stats) {
    const double saving =
        1 - static_cast<double>(stats.packed_bytes) / static_cast<double>(stats.source_bytes);
    return fmt::format(kRow, kind, stats.count, size_text(stats.source_bytes),
                       size_text(stats.packed_bytes),
                       saving >= 0 ? fmt::format("{:.0f}%", saving * 100) : "none");
}

int print_stats(const StatsArguments& arguments) {
    const BuiltPacks packs({arguments.target});
    Database database = open_existing_database();
    std::string table = fmt::format(kRow, "Kind", "Count", "Sources", "Packed", "Saving");
    std::vector<std::string> objects;
    KindStats all;
    for (const auto& [kind, stats] :
         gather_stats(database, checked_target(arguments.target).name(), packs.packs())) {
        table += row_of(describe(kind), stats);
        objects.push_back(
            fmt::format(R"({{"kind":"{}","count":{},"source_bytes":{},"packed_bytes":{}}})",
                        describe(kind), stats.count, stats.source_bytes, stats.packed_bytes));
        all = {all.count + stats.count, all.source_bytes + stats.source_bytes,
               all.packed_bytes + stats.packed_bytes};
    }
    print_result(arguments.json ? fmt::format("[{}]\n", fmt::join(objects, ","))
                                : table + row_of("All", all));
    return kSuccess;
}

}  // namespace

void define_stats(Command command) {
    const auto arguments = std::make_shared<StatsArguments>();
    command.flag("--json", arguments->json, "Print JSON");
    add_target_options(command, arguments->target);
    command.runs(print_stats, arguments);
}

}  // namespace kiln::tools
