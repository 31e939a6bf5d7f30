#include "pipeline/driver/run/batches.h"

#include <algorithm>
#include <functional>
#include <map>

#include "pipeline/names/asset_name.h"

namespace kiln::pipeline {
namespace {

constexpr std::int64_t kBatchesPerJob = 4;

/// This and the lengths below are in microseconds.
constexpr std::int64_t kShortestBatch = 50'000;

/// A longer batch would stall the progress line, and lose more when a build is stopped.
constexpr std::int64_t kLongestBatch = 500'000;

/// A launch costs about a second. That is worth paying often only while nodes would stand idle.
constexpr std::int64_t kShortestLaunch = 1'000'000;
constexpr std::int64_t kThriftyLaunch = 5'000'000;
constexpr std::int64_t kLongestLaunch = 60'000'000;

std::int64_t length_of_a_batch(std::int64_t total, int jobs, bool has_launcher) {
    const std::int64_t share = total / jobs / kBatchesPerJob;
    if (!has_launcher) {
        return std::clamp(share, kShortestBatch, kLongestBatch);
    }
    const std::int64_t shortest = std::clamp(total / jobs, kShortestLaunch, kThriftyLaunch);
    return std::clamp(share, shortest, kLongestLaunch);
}

}  // namespace

std::int64_t StaleStep::estimated_microseconds() const {
    constexpr std::int64_t kOverhead = 100;
    constexpr std::int64_t kBytesPerMicrosecond = 30;
    const auto by_size = static_cast<std::int64_t>(step->input_bytes) / kBytesPerMicrosecond;
    return kOverhead + std::max(last_microseconds, by_size);
}

std::vector<Batch> make_batches(const std::vector<const StaleStep*>& stale, int jobs,
                                bool has_launcher) {
    // Files of one type stay together, so that few processes load a library that only they need.
    std::map<const ConverterSpec*, std::map<std::string_view, std::vector<const StaleStep*>>>
        groups;
    std::int64_t total = 0;
    for (const StaleStep* it : stale) {
        groups[it->step->recipe->converter][extension_of(it->step->subject)].push_back(it);
        total += it->estimated_microseconds();
    }
    const std::int64_t target = length_of_a_batch(total, jobs, has_launcher);

    std::vector<Batch> batches;
    for (const auto& [converter, by_type] : groups) {
        batches.emplace_back();
        for (const auto& [extension, steps] : by_type) {
            for (const StaleStep* step : steps) {
                const std::int64_t length = step->estimated_microseconds();
                if (!batches.back().steps.empty() &&
                    batches.back().microseconds + length > target) {
                    batches.emplace_back();
                }
                batches.back().steps.push_back(step);
                batches.back().microseconds += length;
            }
        }
    }
    std::ranges::stable_sort(batches, std::greater(), &Batch::microseconds);
    return batches;
}

}  // namespace kiln::pipeline
