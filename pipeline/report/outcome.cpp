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

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
    std::ranges::sort(diagnostics, {}, order_of);
}

}  // namespace kiln::pipeline
