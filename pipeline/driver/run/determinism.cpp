#include "pipeline/driver/run/determinism.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace kiln::pipeline {
namespace {

std::vector<std::string> differing_entries(const Pack& first, const Pack& second) {
    std::vector<std::string> found;
    for (std::size_t index = 0; index < first.entry_count(); ++index) {
        const Entry entry = first.entry(index);
        const Bytes other = second.find(entry.kind, entry.id)->bytes;
        if (!std::ranges::equal(entry.bytes, other)) {
            found.push_back(
                fmt::format("the {} \"{}\" from byte {} of {}", describe(entry.kind), entry.name,
                            std::ranges::mismatch(entry.bytes, other).in1 - entry.bytes.begin(),
                            entry.bytes.size()));
        }
    }
    return found.empty() ? std::vector<std::string>{"the number of its entries"} : found;
}

std::string what_differs(const StepResult& first, const StepResult& second,
                         const ObjectStore& store) {
    if (first.object != second.object) {
        const Buffer one = first.object ? store.get(*first.object) : Buffer();
        const Buffer other = second.object ? store.get(*second.object) : Buffer();
        return fmt::to_string(
            fmt::join(differing_entries(*Pack::open(one), *Pack::open(other)), ", and "));
    }
    const bool say_the_same =
        std::ranges::equal(first.details.diagnostics, second.details.diagnostics, {},
                           &Diagnostic::message, &Diagnostic::message);
    return say_the_same ? "" : "its diagnostics";
}

}  // namespace

void compare_results(const StepResult& earlier, Step& step, const ObjectStore& store) {
    const std::string difference =
        step.result.repeatable ? what_differs(earlier, step.result, store) : "";
    if (!difference.empty()) {
        step.result.repeatable = false;
        step.result.details.diagnostics.push_back(
            {Code::kResultDiffers,
             fmt::format("two conversions differ in {}; if a command of your own makes it, keep "
                         "dates and temporary paths out of its output",
                         difference),
             step.sources().front()});
    }
}

}  // namespace kiln::pipeline
