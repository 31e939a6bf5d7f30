#include "pipeline/report/outcome.h"

#include <algorithm>
#include <tuple>

namespace kiln::pipeline {
namespace {

auto order_of(const Diagnostic& it) {
    const std::string_view cell = it.cell;
    const std::string_view row =
        cell.substr(std::min(cell.find_first_of("123456789"), cell.size()));
    return std::tuple_cat(std::tie(it.file, it.line, it.sheet), std::tuple(row.size(), row, cell),
                          std::tie(it.language, it.code, it.label, it.message));
}

}  // namespace

std::vector<std::string_view> PathList::sorted() const {
    std::vector<std::string_view> paths;
    for (std::string_view rest = text_; !rest.empty();
         rest.remove_prefix(paths.back().size() + 1)) {
        paths.push_back(rest.substr(0, rest.find('\0')));
    }
    std::ranges::stable_sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::vector<std::string_view> only_restored(const Outcome& outcome) {
    const std::vector<std::string_view> restored = outcome.restored.sorted();
    std::vector<std::string_view> paths;
    if (!restored.empty()) {
        std::ranges::set_difference(restored, outcome.converted.sorted(),
                                    std::back_inserter(paths));
    }
    return paths;
}

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
    std::ranges::sort(diagnostics, {}, order_of);
}

}  // namespace kiln::pipeline
