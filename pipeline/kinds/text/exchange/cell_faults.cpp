#include "pipeline/kinds/text/exchange/cell_faults.h"

#include <set>

#include "pipeline/kinds/text/sheets/script.h"

namespace kiln::pipeline {

CellFaults::CellFaults(std::span<const Diagnostic> faults) {
    for (const Diagnostic& fault : faults) {
        if (fault.code != Code::kTextMissing && fault.code != Code::kTextStale) {
            messages_.emplace(place_of(fault), fault.message);
        }
    }
}

std::string CellFaults::of(const Row& row) const {
    std::string lines;
    for (const Place& place :
         std::set{place_of(at_label(row, "", {}, "")), place_of(at_text(row, "", {}, ""))}) {
        for (auto [found, end] = messages_.equal_range(place); found != end; ++found) {
            lines.append(lines.empty() ? "" : "\n").append(found->second);
        }
    }
    return lines;
}

}  // namespace kiln::pipeline
