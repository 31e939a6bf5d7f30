// What a test tells the library that it preloads into converters.
#pragma once

#include <array>
#include <cstdint>

namespace kiln::testing {

enum class Failure {
    kAllocation,
    kLargeAllocation,  ///< These are few, and would seldom be hit among the rest.
    kModuleMemory,     ///< An allocation while a module is being loaded.
    kDescriptor,
    kRead,
    kWrite,
    kThread,
    kSignal,
};

inline constexpr int kFailureCount = 8;

/// It lies in a file, which all converters of a build map.
struct FailurePlan {
    /// For each kind of failure, how many calls so far could have had it.
    std::array<std::int64_t, kFailureCount> chances{};

    Failure failure{};
    std::int64_t chance = -1;  ///< The one that fails.
};

/// The variable of the environment that names that file.
inline constexpr const char* kFailurePlanVariable = "KILN_FAILURE_PLAN";

}  // namespace kiln::testing
