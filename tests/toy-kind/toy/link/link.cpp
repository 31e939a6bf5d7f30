#include "tests/toy-kind/toy/link/link.h"

#include <fmt/format.h>

#include "pipeline/link/header.h"
#include "pipeline/names/project_paths.h"
#include "tests/toy-kind/toy/spec/settings.h"
#include "tests/toy-kind/toy/spec/view.h"

namespace kiln::pipeline {
namespace {

std::int64_t total_grams(const LinkView& view) {
    std::int64_t grams = 0;
    for (const LinkItem* toy : view.items_of(Kind::kToy)) {
        grams += open_entry<Toy>(view.content_of(*toy))->grams;
    }
    return grams;
}

std::vector<Diagnostic> check_capacity(const LinkView& view) {
    const std::int64_t excess =
        total_grams(view) - view.settings().sections.get(toy_settings::kCapacity);
    if (excess <= 0) {
        return {};
    }
    return {
        {Code::kBudgetExceeded, fmt::format("the toys are {} g too heavy", excess), kSettingsFile}};
}

void write_weight(const LinkView& view, Header& header) {
    header.add_size("kToyGrams", total_grams(view), "What all toys weigh.");
}

}  // namespace

void toy_link(LinkRules& rules) {
    const Reads toys{.contents = {Kind::kToy}};
    rules.checks.push_back({toys, check_capacity});
    rules.header_parts.push_back({toys, write_weight});
}

}  // namespace kiln::pipeline
