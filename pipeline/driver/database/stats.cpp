#include "pipeline/driver/database/stats.h"

#include <cmath>
#include <set>

#include "pipeline/os/file.h"
#include "pipeline/settings/converter_spec.h"

namespace kiln::pipeline {
namespace {

using ByKind = std::map<Kind, double>;

/// Returns for each source the bytes of each kind that came from its own step, and from the steps
/// that it asked for. A step is packed whole or left out whole, so one of its entries tells which.
std::map<std::string, ByKind> yields_of_sources(Database& database, const std::string& target,
                                                const PackSet& packs) {
    Query rows = database.query(R"(
        SELECT path, kind, min(name), sum(size)
        FROM steps JOIN inputs USING (result) JOIN outputs USING (result)
        WHERE platform = ?1 AND action = ?2 AND kind != ?3 GROUP BY path, kind
        UNION ALL
        SELECT path, kind, min(name),
               sum(size) / (SELECT count(*) FROM inputs WHERE result = steps.result)
        FROM steps JOIN inputs USING (result) JOIN outputs USING (result)
        WHERE platform = ?1 AND action = ?4 AND kind != ?3 GROUP BY steps.id, path, kind)",
                                target, Action::kConvert, Kind::kIntermediate, Action::kCombine);
    std::map<std::string, ByKind> yields;
    while (rows.next()) {
        const std::string path = rows.text();
        const auto kind = static_cast<Kind>(rows.number());
        if (packs.find(kind, hash_name(rows.text()))) {
            constexpr double kShareOfAnEmptyEntry = 1e-6;
            yields[path][kind] += static_cast<double>(rows.number()) + kShareOfAnEmptyEntry;
        }
    }
    return yields;
}

}  // namespace

std::map<Kind, KindStats> gather_stats(Database& database, const std::string& target,
                                       const PackSet& packs) {
    std::map<Kind, KindStats> stats;
    for (const Pack& pack : packs.packs()) {
        for (std::size_t index = 0; index < pack.entry_count(); ++index) {
            ++stats[pack.entry(index).kind].count;
            stats[pack.entry(index).kind].packed_bytes += pack.entry(index).bytes.size();
        }
    }
    for (const auto& [path, yield] : yields_of_sources(database, target, packs)) {
        const auto size = static_cast<double>(os::find_stamp(path).value_or(os::Stamp()).size);
        double total = 0;
        for (const auto& [kind, bytes] : yield) {
            total += bytes;
        }
        for (const auto& [kind, bytes] : yield) {
            stats[kind].source_bytes += std::llround(size * bytes / total);
        }
    }
    return stats;
}

}  // namespace kiln::pipeline
